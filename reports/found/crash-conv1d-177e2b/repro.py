from tvm import relax
from tvm.script import relax as R

x = relax.Var("x", R.Tensor([2], "float32"))
y = relax.Var("y", R.Tensor([1], "float32"))
z = relax.Var("z", R.Tensor([1], "float32"))
x4 = relax.Var("x4", R.Tensor([1, 2, 1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y, z, x4]):
    with bb.dataflow():
        v1_all = bb.emit(relax.op.meshgrid([x, y, z], indexing="xy"))
        v1 = bb.emit(v1_all[0])
        out = bb.emit(relax.op.nn.conv1d(v1, x4))
        result = bb.emit_output(out)
    bb.emit_func_output(result)
