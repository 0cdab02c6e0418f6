import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Split", ["x", "out_split"], ["out", "out_unused1", "out_unused2"])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [0])],
    initializer=[numpy_helper.from_array(np.array([0, 1, 0], "int64"), "out_split")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
mod = from_onnx(model)
mod = relax.transform.DecomposeOpsForInference()(mod)
inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
