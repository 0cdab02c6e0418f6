import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [helper.make_node("Upsample", ["x", "out_scales"], ["out"])],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [2])],
    initializer=[numpy_helper.from_array(np.array([2.0], "float32"), "out_scales")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 9)])
from_onnx(model)
