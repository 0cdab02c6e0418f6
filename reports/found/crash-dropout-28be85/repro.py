from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = R.nn.dropout(x, rate=0.5)
            lv1 = lv[0]
            gv = lv1
            R.output(gv)
        return gv

relax.transform.ConvertLayout({"relax.nn.conv1d": ["NWC", "OWI"],
                               "relax.nn.conv2d": ["NHWC", "OHWI"],
                               "relax.nn.conv3d": ["NDHWC", "ODHWI"]})(Module)
