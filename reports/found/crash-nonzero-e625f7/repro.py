from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="int32")) -> R.Tensor(dtype="int64", ndim=2):
        d0 = T.int64()
        d1 = T.int64()
        with R.dataflow():
            lv = R.match_cast(R.nonzero(x), R.Tensor((d0, d1), dtype="int64"))
            gv = lv
            R.output(gv)
        return gv

relax.transform.ConvertLayout({"relax.nn.conv1d": ["NWC", "OWI"],
                               "relax.nn.conv2d": ["NHWC", "OHWI"],
                               "relax.nn.conv3d": ["NDHWC", "ODHWI"]})(Module)
