import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R

x = relax.Var("x", R.Tensor([1], "float32"))
y = relax.Var("y", R.Tensor([1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y]):
    with bb.dataflow():
        v1 = bb.emit(relax.op.add(x, y))
        out = bb.emit(relax.TupleGetItem(relax.Tuple([v1]), 0))
        result = bb.emit_output(out)
    bb.emit_func_output(result)
mod = bb.get()
inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(mod)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
