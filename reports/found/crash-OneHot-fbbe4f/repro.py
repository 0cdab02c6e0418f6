import os
import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [helper.make_node("OneHot", ["x", "out_depth", "out_values"], ["out"])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1])],
    initializer=[
        numpy_helper.from_array(np.array(1.0, "float32"), "out_depth"),
        numpy_helper.from_array(np.array([0.0, 1.0], "float32"), "out_values"),
    ],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
relay.frontend.from_onnx(model)
