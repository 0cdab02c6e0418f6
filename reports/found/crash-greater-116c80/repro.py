import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="bool"), y: R.Tensor((1,), dtype="bool")) -> R.Tensor((1,),
            dtype="bool"):
        with R.dataflow():
            lv = R.greater(x, y)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([True], "bool"), np.array([True], "bool")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
