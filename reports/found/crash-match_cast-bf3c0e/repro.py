from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1), dtype="float32"),
             y: R.Tensor((1, 1, 1), dtype="float32")) -> R.Tensor((1, 1, 3), dtype="float32"):
        with R.dataflow():
            lv = R.nn.conv1d(x, y, strides=[1], padding=[1, 1], dilation=[1], groups=1,
                             data_layout="NCW", kernel_layout="OIW", out_layout="NCW",
                             out_dtype=None)
            lv1 = R.match_cast(lv, R.Tensor(dtype="float32", ndim=3))
            lv2 = R.match_cast(lv1, R.Tensor((1, 1, 3), dtype="float32"))
            lv3 = lv2
            gv = lv3
            R.output(gv)
        return gv

mod = relax.transform.ConvertLayout({"relax.nn.conv1d": ["NWC", "OWI"],
                                     "relax.nn.conv2d": ["NHWC", "OHWI"],
                                     "relax.nn.conv3d": ["NDHWC", "ODHWI"]})(Module)
relax.analysis.well_formed(mod)
