import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Resize", ["x", "", "out_scales"], ["out"], mode="linear")],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 2])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 1])],
    initializer=[numpy_helper.from_array(np.array([1.0, 1.0, 0.8], "float32"), "out_scales")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([[[1.0, 2.0]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[1.125]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=5e-06)
