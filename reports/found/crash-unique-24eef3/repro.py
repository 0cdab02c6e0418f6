import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="int32")) -> R.Tensor(dtype="int64", ndim=1):
        d0 = T.int64()
        with R.dataflow():
            lv = R.unique(x, True, False, True, False)
            lv1 = R.match_cast(lv[1], R.Tensor((d0,), dtype="int64"))
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([[1]], "int32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
