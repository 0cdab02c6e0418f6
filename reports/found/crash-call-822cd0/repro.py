from tvm import relax
from tvm.script import relax as R

x = relax.Var("x", R.Tensor([1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    out_bb = relax.BlockBuilder()
    with out_bb.function("f", [], private=True):
        out_result = x
        out_bb.emit_func_output(out_result)
    out_f = bb.emit(out_bb.get()["f"])
    out_g = relax.Var("g", R.Callable([], R.Tensor([1], "float32")))
    out_apply = bb.emit(relax.Function([out_g], out_g(), R.Tensor([1], "float32")))
    out = bb.emit(out_apply(out_f))
    result = out
    bb.emit_func_output(result)
mod = bb.get()
relax.transform.LambdaLift()(mod)
