from tvm import relax
from tvm.script import relax as R

x = relax.Var("x", R.Tensor([3], "float32"))
y = relax.Var("y", R.Tensor([2], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y]):
    with bb.dataflow():
        v1_all = bb.emit(relax.op.meshgrid([x, y], indexing="xy"))
        v1 = bb.emit(v1_all[1])
        out = bb.emit(relax.op.less_equal(x, v1))
        result = bb.emit_output(out)
    bb.emit_func_output(result)
