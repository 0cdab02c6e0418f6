import os
from onnx import TensorProto
from onnx import helper
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [
        helper.make_node("If", ["x4"], ["v5"], then_branch=helper.make_graph(
            [helper.make_node("Identity", ["x3"], ["v5_then_out0"])],
            "then",
            inputs=[],
            outputs=[helper.make_tensor_value_info("v5_then_out0", TensorProto.FLOAT, [None])],
        ), else_branch=helper.make_graph(
            [helper.make_node("Identity", ["x3"], ["v5_else_out0"])],
            "else",
            inputs=[],
            outputs=[helper.make_tensor_value_info("v5_else_out0", TensorProto.FLOAT, [None])],
        )),
    ],
    "model",
    inputs=[
        helper.make_tensor_value_info("x3", TensorProto.FLOAT, [1]),
        helper.make_tensor_value_info("x4", TensorProto.BOOL, [1]),
    ],
    outputs=[helper.make_tensor_value_info("v5", TensorProto.FLOAT, [None])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
relay.frontend.from_onnx(model)
