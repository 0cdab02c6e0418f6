import contextlib
import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [
        helper.make_node("Neg", ["y"], ["v1"]),
        helper.make_node("Add", ["x", "v1"], ["out"]),
    ],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [2]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [2])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([1.0, 2.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(mod)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[1]
                schedule.reverse_compute_inline(block)
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
