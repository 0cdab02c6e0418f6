import numpy as np
from onnx import TensorProto
from onnx import helper
from onnx import numpy_helper
from tvm.relax.frontend.onnx import from_onnx

graph = helper.make_graph(
    [
        helper.make_node("SplitToSequence", ["x"], ["out_sequence"]),
        helper.make_node("SequenceAt", ["out_sequence", "out_at0"], ["out"]),
    ],
    "model",
    inputs=[helper.make_tensor_value_info("x", TensorProto.FLOAT, [1])],
    outputs=[helper.make_tensor_value_info("out", TensorProto.FLOAT, [1])],
    initializer=[numpy_helper.from_array(np.array(0, "int64"), "out_at0")],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
from_onnx(model)
