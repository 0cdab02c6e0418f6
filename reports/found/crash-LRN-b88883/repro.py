from onnx import TensorProto
from onnx import helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("LRN", ["x"], ["out"], size=2)],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 2, 1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 2, 1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
from_onnx(model)
