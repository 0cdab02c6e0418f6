import os
import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [helper.make_node("LSTM", ["x", "y", "z"], ["out"], hidden_size=1, clip=2.0)],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1, 4, 1]),
        helper.make_tensor_value_info("z", TensorProto.FLOAT, [1, 4, 1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 1, 1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod, _ = relay.frontend.from_onnx(model)
inputs = {"x": np.array([[[1.0]]], "float32"),
          "y": np.array([[[1.0], [2.0], [3.0], [4.0]]], "float32"),
          "z": np.array([[[1.0], [2.0], [3.0], [4.0]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[0.535]]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-05)
