import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float16")) -> R.Tensor((1,), dtype="float16"):
        with R.dataflow():
            lv = R.cosh(x)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float16")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
