from onnx import TensorProto
from onnx import helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Hardmax", ["x"], ["out"])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [None])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [None])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
from_onnx(model)
