# The forms of ONNX's operators on shapes, indices and sequences that the converter declines.

- stages: [script]
  reason: the converter needs this input to be a constant
  raised:
    relax/frontend/onnx/onnx_frontend.py:_impl_v11:
      [Only constant depth, Only constant values, Only constant split, TopK k must be a constant]
    relax/frontend/onnx/onnx_frontend.py:_impl_v13: [Dynamic Split not yet supported]
    relax/frontend/onnx/onnx_frontend.py:_parse_pads_and_axes:
      [Dynamic pads are not supported, Dynamic axes are not supported]
    relax/frontend/onnx/onnx_frontend.py:_squeeze: [Squeeze with symbolic axes]

- stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relax/frontend/onnx/onnx_frontend.py:_construct_nodes: [cannot handle ShapeExpr inputs]
    relax/frontend/onnx/onnx_frontend.py:_impl_v11: [TopK sorted must be 1]
    relax/frontend/onnx/onnx_frontend.py:_impl_v13:
      - does not support ShapeExpr input
      - Unsqueeze with symbolic scalar inputs only supports
    relax/frontend/onnx/onnx_frontend.py:_squeeze: [only supports removing the sole axis]

- stages: [script]
  reason: the converter needs this extent to be static
  only_if: a shape is dynamic
  raised:
    relax/frontend/onnx/onnx_frontend.py:_check_squeeze_axes_are_unit_dims: [has a symbolic extent]
    relax/frontend/onnx/onnx_frontend.py:_impl_v13: [requires a statically known]
    relax/frontend/onnx/onnx_frontend.py:_squeeze: [requires a statically known]
    relax/frontend/onnx/onnx_frontend.py:_impl_v9: [Scatter with dynamic, of unknown rank]
    relax/frontend/onnx/onnx_frontend.py:_impl_v11: [SplitToSequence with dynamic dim size]
