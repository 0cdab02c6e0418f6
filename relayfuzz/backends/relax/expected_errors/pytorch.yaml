# The errors by which a PyTorch converter declines a model. judge/expected_errors.py has the format.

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
