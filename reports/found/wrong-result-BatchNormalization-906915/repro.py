import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("BatchNormalization", ["x", "y", "z", "x4", "x5"],
                      ["out_unused0", "out_unused1", "out"], training_mode=1)],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1]),
        helper.make_tensor_value_info("z", TensorProto.FLOAT, [1]),
        helper.make_tensor_value_info("x4", TensorProto.FLOAT, [1]),
        helper.make_tensor_value_info("x5", TensorProto.FLOAT, [1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
inputs = [np.array([[1.0]], "float32"), np.array([1.0], "float32"), np.array([1.0], "float32"),
          np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([0.9], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-06)
