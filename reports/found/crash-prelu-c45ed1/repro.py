import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from typing import TypeVar
from tvm.script import ir as I

x_0 = TypeVar("x_0")
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((x_0,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = x
            lv1 = R.nn.prelu(y, lv, axis=0)
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
