import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [
        helper.make_node("Shape", ["y"], ["v1"]),
        helper.make_node("Gather", ["v1", "v2_indices"], ["v2"]),
        helper.make_node("Reshape", ["v2", "x"], ["out"]),
    ],
    "model",
    inputs=[
        helper.make_tensor_value_info("x", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("y", TensorProto.FLOAT, [1]),
    ],
    outputs=[helper.make_tensor_value_info("out", TensorProto.INT64, [1])],
    initializer=[numpy_helper.from_array(np.array(0, "int64"), "v2_indices")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
from_onnx(model)
