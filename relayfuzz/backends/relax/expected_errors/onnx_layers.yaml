# The forms of ONNX's layers that are declined. judge/expected_errors.py has the format.

- stages: [script]
  reason: the converter says that it lacks this form of a layer
  raised:
    relax/frontend/onnx/onnx_frontend.py:_impl_v1: [Ndim > 5 not supported, only 1D/2D/3D/ pooling]
    relax/frontend/onnx/onnx_frontend.py:_impl_v11: [Ndim > 5 not supported]
    relax/frontend/onnx/onnx_frontend.py:_impl_v13: [LRN only supports]
    relax/frontend/onnx/onnx_frontend.py:_impl_v15: [BatchNormalization with mixed input dtypes]
    relax/frontend/onnx/onnx_frontend.py:_impl_v16: [GridSample only supports, GridSample with mode]
    relax/frontend/onnx/onnx_frontend.py:_impl_v18: [Only resize1d/resize2d/resize3d]
    relax/frontend/onnx/onnx_frontend.py:_impl_v21:
      [blocked quantization is not supported, only supports stash_type=1]
    relax/frontend/onnx/onnx_frontend.py:_impl_v23:
      [blocked quantization is not supported, non-default precision attribute]
    src/relax/op/tensor/qdq.cc: [Unsupported input datatype]

- stages: [script]
  reason: the converter needs a layer's sizes to be constants
  unless: NoneType  # There the converter has looked for them in the wrong input.
  raised:
    relax/frontend/onnx/onnx_frontend.py:_impl_v18:
      [for scale is currently unsupported, for size is currently unsupported]
    relax/frontend/onnx/onnx_frontend.py:_impl_v20: [Dynamic size of type]

- stages: [script, compile]
  reason: the kernel of resize lacks this transformation of coordinates
  raised:
    topi/image/resize.py:get_inx: [Unsupported coordinate_transformation_mode]
