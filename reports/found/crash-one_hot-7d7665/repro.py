import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="int32")) -> R.Tensor((1, 1), dtype="int64"):
        with R.dataflow():
            lv = R.one_hot(x, 0, 0, depth=1, axis=-2)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([1], "int32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
