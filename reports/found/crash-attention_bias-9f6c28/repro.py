import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from typing import TypeVar
from tvm.script import ir as I

m = TypeVar("m")
n = TypeVar("n")
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((m, n, n, "n + 1"), dtype="float32"),
             y: R.Tensor((1, 1, 1, 3), dtype="float32"),
             z: R.Tensor((1, 3, 3, 1), dtype="float32")) -> R.Tensor((m, n, n, 1), dtype="float32"):
        with R.dataflow():
            lv = x
            lv1 = R.nn.attention_bias(lv, lv, z, y, scale=None, causal_mask=None, window_size=None)
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.arange(1, 37, dtype="float32").reshape(1, 3, 3, 4),
          np.array([[[[1.0, 2.0, 3.0]]]], "float32"),
          np.arange(1, 10, dtype="float32").reshape(1, 3, 3, 1)]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
