# The forms of ONNX's operators on shapes and indices that Relay declines.

- stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relay/frontend/onnx.py:_impl_v11: [is invalid for operator Pad]

- stages: [script]
  reason: the operator takes no dynamic shape here
  raised:
    src/relay/op/dyn/tensor/transform.cc: [doesn't support Dynamic Rank]
