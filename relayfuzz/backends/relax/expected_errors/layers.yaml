# The errors by which a layer of a network declines a form. judge/expected_errors.py has the format.

- stages: [script]
  reason: Relax's operator takes other ranks than Relay's
  raised:
    src/relax/op/nn/nn.cc: [batch_flatten expects input tensor to have at least 2 dimensions]

- stages: [compile]
  reason: the operator's kernel takes float32 and float16 only
  raised:
    include/tvm/topi/nn/group_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/instance_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/layer_norm.h: [only support float32 and float16]

- stages: [compile]
  reason: only a library's kernel takes a window of attention
  raised:
    relax/transform/legalize_ops/nn.py:_nn_attention: [sliding-window attention is not supported]
    relax/transform/legalize_ops/nn.py:_nn_attention_bias:
      [sliding-window attention is not supported]

- stages: [compile]
  reason: the gradient of take is for a vector of indices only
  raised:
    relax/transform/legalize_ops/grad.py:gen_ir: [""]  # Its one assertion has no message.

- stages: [compile]
  reason: ConvertLayout takes no operator that has a blocked layout already
  raised:
    src/relax/op/nn/pooling.cc: [Unsupported initial layout]
    src/relax/op/image/resize.cc: [Unsupported initial layout]
