import os
from onnx import TensorProto
from onnx import helper
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [
        helper.make_node("Loop", ["y", "", "x"], ["out"], body=helper.make_graph(
            [
                helper.make_node("Identity", ["out_body_go"], ["out_body_out0"]),
                helper.make_node("Identity", ["out_body_carried0"], ["out_body_out1"]),
            ],
            "body",
            inputs=[
                helper.make_tensor_value_info("out_body_i", TensorProto.INT64, []),
                helper.make_tensor_value_info("out_body_go", TensorProto.BOOL, []),
                helper.make_tensor_value_info("out_body_carried0", TensorProto.FLOAT, [1]),
            ],
            outputs=[
                helper.make_tensor_value_info("out_body_out0", TensorProto.BOOL, []),
                helper.make_tensor_value_info("out_body_out1", TensorProto.FLOAT, [None]),
            ],
        )),
    ],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [1]),
        helper.make_tensor_value_info("y", TensorProto.INT64, []),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [None])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
relay.frontend.from_onnx(model)
