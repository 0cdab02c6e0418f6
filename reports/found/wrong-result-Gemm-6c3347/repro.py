import os
import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
graph = helper.make_graph(
    [helper.make_node("Gemm", ["y", "x"], ["out"], transB=1)],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, 1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [2, 1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [None, None])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod, _ = relay.frontend.from_onnx(model)
inputs = {"x": np.array([[1.0]], "float32"), "y": np.array([[1.0], [2.0]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[1.0], [2.0]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-06)
