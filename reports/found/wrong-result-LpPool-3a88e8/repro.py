import contextlib
import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("LpPool", ["x"], ["out"], kernel_shape=[1])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 2])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 2])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([[[1.0, 2.0]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    right = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
    fused = relax.get_pipeline("zero")(mod)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[0]
                loops = schedule.get_loops(block)
                schedule.reverse_compute_at(schedule.get_consumers(block)[0], loops[-1])
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-2]
                loops = schedule.get_loops(block)
                schedule.vectorize(schedule.split(loops[-1], [None, 2])[1])
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[1.0, 2.0]]], "float32")
np.testing.assert_allclose(right, expected, rtol=0, atol=4e-06)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=4e-06)
