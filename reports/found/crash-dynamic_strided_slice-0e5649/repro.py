from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="float32"), y: R.Tensor((2,), dtype="int64"),
             z: R.Tensor((2,), dtype="int64"),
             x4: R.Tensor((2,), dtype="int64")) -> R.Tensor(dtype="float32", ndim=2):
        d0 = T.int64()
        d1 = T.int64()
        with R.dataflow():
            lv = R.match_cast(R.dynamic_strided_slice(x, y, z, x4),
                              R.Tensor((d0, d1), dtype="float32"))
            gv = lv
            R.output(gv)
        return gv

relax.transform.ConvertLayout({"relax.nn.conv1d": ["NCW", "OIW"],
                               "relax.nn.conv2d": ["NCHW", "OIHW"],
                               "relax.nn.conv3d": ["NCDHW", "OIDHW"]})(Module)
