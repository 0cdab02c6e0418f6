import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("MaxRoiPool", ["x", "y"], ["out"], pooled_shape=[1, 1])],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [2, 1, 2, 1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1, 5]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 1, 1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 22)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([[[[-3.4028235e+38], [-0.0]]], [[[-7.0], [float("-inf")]]]], "float32"),
          np.array([[1.0, 0.0, 1.0, 2.0, 3.0]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[float("-inf")]]]], "float32")
np.testing.assert_array_equal(actual, expected)
