import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("ScatterElements", ["x", "y", "z"], ["out"])],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [3, 2, 2]),
        helper.make_tensor_value_info("y", TensorProto.INT64, [1, 2, 1]),
        helper.make_tensor_value_info("z", TensorProto.FLOAT, [1, 2, 1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [3, 2, 2])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.arange(1, 13, dtype="float32").reshape(3, 2, 2), np.array([[[1], [2]]], "int64"),
          np.array([[[1.0], [2.0]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[1.0, 2.0], [3.0, 4.0]], [[1.0, 6.0], [7.0, 8.0]],
                     [[9.0, 10.0], [2.0, 12.0]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-05)
