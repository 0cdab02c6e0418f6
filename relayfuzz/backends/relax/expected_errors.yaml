# The errors by which Relax declines a program by design. judge/expected_errors.py has the format.

- stages: [script]
  reason: PyTorch cannot export it
  raised:
    torch: [""]

- stages: [script]
  reason: the converter says that it lacks an operator
  raised:
    relax/frontend/torch/base_fx_graph_translator.py:_check_unsupported_func_type:
      [Unsupported function types]

- stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relax/frontend/torch/base_fx_graph_translator.py:_convert_data_type: [is not handled yet]
    relax/frontend/torch/base_fx_graph_translator.py:_convolution: [convolution dimensionality]
    relax/frontend/torch/base_fx_graph_translator.py:_getitem: [Multiple tensors as index]
    relax/frontend/torch/base_fx_graph_translator.py:_scaled_dot_product_attention:
      [Dropout is not supported]
    relax/frontend/torch/base_fx_graph_translator.py:_topk: [only sorted output]
    relax/frontend/torch/exported_program_translator.py:_affine_grid_generator:
      [align_corners=False]
    relax/frontend/torch/exported_program_translator.py:_as_strided:
      [non-zero storage_offset, non-contiguous stride]
    relax/frontend/torch/exported_program_translator.py:_gru: [Multi-layer GRU]
    relax/frontend/torch/exported_program_translator.py:_lstm: [Multi-layer LSTM]
    relax/frontend/torch/exported_program_translator.py:_one_hot: [Inferring the depth]
    relax/frontend/torch/exported_program_translator.py:_rnn_tanh: [Multi-layer RNN]

- stages: [script]
  reason: Relax's operator takes other ranks than Relay's
  raised:
    src/relax/op/tensor/manipulate.cc: [meshgrid expects each input tensor to be 1D]
    src/relax/op/nn/nn.cc: [batch_flatten expects input tensor to have at least 2 dimensions]

- stages: [compile]
  reason: the operator's kernel takes float32 and float16 only
  raised:
    include/tvm/topi/nn/group_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/instance_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/layer_norm.h: [only support float32 and float16]

- stages: [compile]
  reason: Relax has no kernel for this form
  raised:
    src/relax/backend/vm/codegen_vm.cc: [CodeGenVM cannot handle this intrinsic now]
    src/relax/backend/vm/codegen_vm_tir.cc: [CodeGenVMTIR cannot handle this intrinsic now]

- stages: [compile, run]
  reason: TVM's sort takes other dtypes only
  raised:
    src/runtime/extra/contrib/sort/sort.cc: [Unsupported input dtype, Unsupported output dtype]

- stages: [compile]
  only_if: a value is not finite
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]
