from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1, 1, 1), dtype="float32")) -> R.Tensor((1, 1, 1, 1, 1),
            dtype="float32"):
        with R.dataflow():
            lv = R.permute_dims(x, axes=[1, 3, 0, -1, 2])
            gv = lv
            R.output(gv)
        return gv

relax.transform.ConvertLayout({"relax.nn.conv1d": ["NCW", "OIW"],
                               "relax.nn.conv2d": ["NCHW", "OIHW"],
                               "relax.nn.conv3d": ["NCDHW", "OIDHW"]})(Module)
