import os
from onnx import TensorProto
from onnx import helper
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [helper.make_node("DequantizeLinear", ["x", "y"], ["out"])],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.INT32, [1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
relay.frontend.from_onnx(model)
