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
