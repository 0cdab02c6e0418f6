import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tuple(R.Tensor((), dtype="float32"),
            R.Tensor((1,), dtype="float32")):
        with R.dataflow():
            lv = R.median(x, axis=[0], keepdims=False)
            lv1 = lv[0]
            lv2 = R.match_cast(lv1, R.Tensor((), dtype="float32"))
            lv3 = lv2
            lv4 = R.add(lv1, y)
            gv = lv3, lv4
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(Module)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
