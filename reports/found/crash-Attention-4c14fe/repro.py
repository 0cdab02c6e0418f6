from onnx import TensorProto
from onnx import helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Attention", ["x", "y", "y"], ["out"], q_num_heads=1, kv_num_heads=1)],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1, 1, 1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)])
from_onnx(model)
