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
    relax/frontend/torch/fx_translator.py:from_fx:
      [Unsupported function target, Unsupported module type]

- stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relax/frontend/torch/base_fx_graph_translator.py:_convert_data_type: [is not handled yet]
    relax/frontend/torch/base_fx_graph_translator.py:_convolution: [convolution dimensionality]
    relax/frontend/torch/base_fx_graph_translator.py:_getitem:
      [Multiple tensors as index, Unsupported index type]
    relax/frontend/torch/base_fx_graph_translator.py:_scaled_dot_product_attention:
      [Dropout is not supported, expects 2D or 4D inputs, Only a float mask]
    relax/frontend/torch/base_fx_graph_translator.py:_var_correction: [statically known]
    relax/frontend/torch/base_fx_graph_translator.py:_topk: [only sorted output]
    relax/frontend/torch/exported_program_translator.py:_affine_grid_generator:
      [align_corners=False]
    relax/frontend/torch/exported_program_translator.py:_as_strided:
      [non-zero storage_offset, non-contiguous stride]
    relax/frontend/torch/exported_program_translator.py:_gru: [Multi-layer GRU]
    relax/frontend/torch/exported_program_translator.py:_lstm: [Multi-layer LSTM]
    relax/frontend/torch/exported_program_translator.py:_one_hot: [Inferring the depth]
    relax/frontend/torch/exported_program_translator.py:_rnn_tanh:
      [Multi-layer RNN, Dynamic sequence length]
    # A bare `assert` declines recompute_scale_factor. Its message is only "AssertionError".
    relax/frontend/torch/fx_translator.py:_interpolate: [ssert]
