import os
import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [helper.make_node("ReduceLogSum", ["x", "out_axes"], ["out"])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1])],
    initializer=[numpy_helper.from_array(np.zeros([0], "int64"), "out_axes")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
relay.frontend.from_onnx(model)
