import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="int32"), y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,),
            dtype="float32"):
        with R.dataflow():
            lv = R.take(y, x, axis=None, mode="nan")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([1], "int32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
