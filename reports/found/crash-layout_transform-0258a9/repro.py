import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="bool")) -> R.Tensor((1,), dtype="bool"):
        with R.dataflow():
            lv = R.layout_transform(x, index_map=T.index_map(lambda i0: (i0,)), pad_value=None)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([True], "bool")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
