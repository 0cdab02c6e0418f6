# The errors by which the ONNX converter declines a model. judge/expected_errors.py has the format.

- stages: [script]
  reason: the converter says that it lacks an operator
  raised:
    relax/frontend/onnx/onnx_frontend.py:_check_for_unsupported_ops: [operators are not supported]
    relax/frontend/onnx/onnx_frontend.py:_convert_operator: [not implemented]

- stages: [script]
  reason: the converter needs this input to be a constant
  raised:
    relax/frontend/onnx/onnx_frontend.py:_impl_v13: [Only constant axes]
    relax/frontend/onnx/onnx_frontend.py:_impl_v14: [non-constant axis input is not supported]
    relax/frontend/onnx/onnx_frontend.py:_impl_v18: [Only constant axes]

- stages: [script]
  reason: the converter needs this extent to be static
  only_if: a shape is dynamic
  raised:
    relax/frontend/onnx/onnx_frontend.py:_get_axis_extent: [requires a statically known]
    relax/frontend/onnx/onnx_frontend.py:_broadcast_shape_dims: [Cannot broadcast symbolic]
    relax/frontend/onnx/onnx_frontend.py:_impl_v18: [requires a statically known channel count]

- stages: [script]
  reason: the converter needs to know the rank of this input
  raised:
    relax/frontend/onnx/onnx_frontend.py:_build_unsqueezed_shape_tensor: [statically known axes length]
    relax/frontend/onnx/onnx_frontend.py:_parse_pads_and_axes: &rank [statically known input rank]
    relax/frontend/onnx/onnx_frontend.py:_impl_v18: *rank
    relax/frontend/onnx/onnx_frontend.py:_impl_v21: *rank
    relax/frontend/onnx/onnx_frontend.py:_impl_v23: *rank
    relax/frontend/onnx/onnx_frontend.py:_impl_v13: [requires known input rank]

- stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relax/frontend/onnx/onnx_frontend.py:_impl_v11: [Position must be a constant, Only constant position, Only constant split]
    relax/frontend/onnx/onnx_frontend.py:_impl_v18: [GroupNormalization-18 currently only supports float32]
