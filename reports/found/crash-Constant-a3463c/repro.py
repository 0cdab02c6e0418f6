from onnx import TensorProto
from onnx import helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Constant", [], ["out"], value_ints=[0])],
    "model",
    inputs=[],
    outputs=[helper.make_tensor_value_info("out", TensorProto.INT64, [1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
from_onnx(model)
