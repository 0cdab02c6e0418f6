# The forms of ONNX's layers that are declined. judge/expected_errors.py has the format.

- stages: [script]
  reason: the converter says that it lacks this form of a layer
  raised:
    relay/frontend/onnx.py:_impl_v10:
      - Zero point expected to be a constant
      - "MatMulInteger: input dtypes must match"
      - MatMulInteger op takes 2 or 4 inputs
    src/relay/qnn/op/quantize.cc: [Input type should be one of float32]

- stages: [compile]
  reason: a layer's kernel lacks this form
  raised:
    include/tvm/topi/nn/local_response_norm.h: [size should be odd number, LRN requires 4-D input]
    topi/image/resize.py:get_inx: [Unsupported coordinate_transformation_mode]
