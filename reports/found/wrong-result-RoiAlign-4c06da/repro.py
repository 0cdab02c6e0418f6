import numpy as np
from onnx import TensorProto
from onnx import helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("RoiAlign", ["x", "y", "z"], ["out"], spatial_scale=2.0, sampling_ratio=1)],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 1, 2]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1, 4]),
        helper.make_tensor_value_info("z", TensorProto.INT64, [1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, 1, 1, 1])],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([[[[1.0, 2.0]]]], "float32"), np.array([[0.1, 0.1, 0.6, 0.3]], "float32"),
          np.array([0], "int64")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[1.2]]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=6e-06)
