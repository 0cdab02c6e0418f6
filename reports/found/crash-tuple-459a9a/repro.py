import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = (x,)
            lv1 = (lv,)
            lv2 = lv1[0]
            lv3 = lv2[0]
            gv = lv3
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(Module)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
