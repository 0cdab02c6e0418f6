# The errors by which TVM declines a program by design. The engine is then skipped.
# Any other error is a crash, whatever its wording.
#
# tvm      Relay or Relax.
# stages   script: while the module is built or converted. compile. run.
# raised   By place, words of the message. A place is a Python file and function, or a C++ file.
# only_if  A fact about the case, from `Circumstances.facts`.
# unless   Words of the message that make it a crash after all.
#
# List an error only where TVM's source shows that a valid program is meant to get it. A check that
# an operator's schedule makes of what was fused into it, for one, is a bug when it fails.

- tvm: Relay
  stages: [script]
  reason: the converter says that it lacks an operator
  raised:
    relay/frontend/pytorch.py:report_missing_conversion: [operators are not implemented]
    relay/frontend/onnx.py:_check_for_unsupported_ops: [operators are not supported]
    relay/frontend/onnx.py:_convert_operator: [not implemented]
    relay/frontend/onnx.py:get_converter: [opset version]

- tvm: Relay
  stages: [script]
  reason: the converter says that it lacks this form
  raised:
    relay/frontend/pytorch.py:_convert_data_type: [is not handled yet]
    relay/frontend/pytorch.py:_convert_dtype_value: [is not handled yet]
    relay/frontend/pytorch.py:_create_typed_const: [is not handled yet]
    relay/frontend/pytorch.py:_get_constant: [Unsupported type]
    relay/frontend/pytorch.py:cross_entropy_loss_with_logits: [not supported in cross_entropy_loss]
    relay/frontend/pytorch.py:get_relay_ty: [unsupported input type, positive length]
    relay/frontend/pytorch.py:grid_sampler: [only 4D and 5D, interpolation method, padding_mode]
    relay/frontend/pytorch.py:gru_layers: [Dropout for GRU]
    relay/frontend/pytorch.py:layer_norm: [normalization over last one dimension]
    relay/frontend/pytorch.py:lstm_layers: [Dropout for LSTM]
    relay/frontend/pytorch.py:multinomial: [without replacement]
    relay/frontend/pytorch.py:one_hot: [Inferring the number of classes]
    relay/frontend/pytorch.py:pad: [circular mode]
    relay/frontend/pytorch.py:pad_common: [pad width should be]
    relay/frontend/pytorch.py:repeat_interleave: [Only repeat with one value]
    relay/frontend/pytorch.py:rnn_layers: [Dropout for GRU]
    relay/frontend/pytorch.py:scaled_dot_product_attention:
      [Data type can be float32 or float64, Only 3D or 4D, Only dropout_p==0.0]
    relay/frontend/pytorch.py:scatter: [Scalar source can be float only]
    relay/frontend/pytorch.py:scatter_reduce: [include_self=False, modes are supported]
    relay/frontend/pytorch.py:searchsorted_common: [unsupported parameters]
    relay/frontend/pytorch.py:tensor_array_concat: [only for axis 0]
    relay/frontend/pytorch.py:tensor_array_stack: [only supported on a first axis]
    relay/frontend/pytorch.py:topk: [only sorted output]
    relay/frontend/qnn_torch.py:_add_output_quant_params_to_scalar_op: [unsupported scalar op]
    relay/frontend/common.py:__call__: [in operator %s is not, "Check failed: "]
    relay/frontend/onnx.py:_args_check: [modes are supported]
    relay/frontend/onnx.py:_check_mask_index: [currently only support]
    relay/frontend/onnx.py:_get_activations: [activation functions are provided]
    relay/frontend/onnx.py:_impl: [kernels are supported]
    relay/frontend/onnx.py:_impl_v1:
      - pooling is only implemented for
      - import currently only supports required
      - not currently supported
      - Only float random value generation
      - only uses avg and max modes
    relay/frontend/onnx.py:_impl_v10: [Resize only supports, Only 2D kernels]
    relay/frontend/onnx.py:_impl_v11:
      [only supports 1D Unique, Position must be a constant, Only constant split, Only constant position]
    relay/frontend/onnx.py:_impl_v12: [Dynamic Reduce]
    relay/frontend/onnx.py:_impl_v13: [Dynamic Reduce, Dynamic Split]
    relay/frontend/onnx.py:_impl_v15: [Only float input tensor]
    relay/frontend/onnx.py:_parse_attr: [is not supported in relay]
    relay/frontend/onnx.py:_reduction_check: [reductions are supported]
    relay/frontend/onnx.py:onnx_default_layout: [layouts are currently supported]
    relay/frontend/onnx.py:onnx_storage_order2layout: [layouts are currently supported]
    relay/frontend/onnx.py:v11_13_common: [Resize only supports]

- tvm: Relay
  stages: [script]
  reason: the operator has no dynamic form
  raised:
    relay/op/image/image.py:resize1d: [dyn.resize1d is not yet implemented]
    relay/op/image/image.py:resize3d: [dyn.resize3d is not yet implemented]
    relay/op/transform.py:strided_slice: [Axes argument for dynamic parameter slicing]

- tvm: Relay
  stages: [compile]
  reason: the operator's schedules take other layouts, dilations or groups only
  raised:
    relay/op/strategy/generic.py:conv1d_transpose_strategy: [ncw only, dilation is not supported]
    relay/op/strategy/generic.py:conv2d_strategy: [conv2d layout]
    relay/op/strategy/generic.py:correlation_strategy: [Only support NCHW]
    relay/op/strategy/generic.py:deformable_conv2d_strategy: [not supported in deformable conv2d]
    relay/op/strategy/generic.py:dilation2d_strategy: [dilation2d layout]
    relay/op/strategy/x86.py:conv1d_strategy_cpu: [conv1d layout]
    relay/op/strategy/x86.py:conv2d_strategy_cpu: [conv2d layout]
    relay/op/strategy/x86.py:conv2d_transpose_strategy_cpu: [only support nchw, not support dilate]
    relay/op/strategy/x86.py:conv3d_strategy_cpu: [Not support this layout]
    relay/op/strategy/x86.py:conv3d_transpose_strategy_cpu:
      [only support ncdhw, not support dilate, only support groups == 1]
    relay/op/strategy/generic.py:conv2d_transpose_strategy: [only support nchw, not support dilate]
    relay/op/strategy/generic.py:conv3d_transpose_strategy: [only support ncdhw, not support dilate]
    relay/op/strategy/cuda.py:conv1d_strategy_cuda: [conv1d layout]
    relay/op/strategy/cuda.py:conv1d_transpose_strategy_cuda:
      [ncw only, dilation is not supported, groups == 1 only]
    relay/op/strategy/cuda.py:conv2d_strategy_cuda: [conv2d layout, shape for conv2d HWNC]
    relay/op/strategy/cuda.py:conv2d_transpose_strategy_cuda:
      [not support dilate, conv2d_transpose workload]
    relay/op/strategy/cuda.py:conv3d_strategy_cuda: [Not support this layout]
    relay/op/strategy/cuda.py:conv3d_transpose_strategy_cuda:
      [only support ncdhw, not support dilate, only support groups == 1]
    relay/op/strategy/cuda.py:correlation_strategy_cuda: [Only support NCHW]
    relay/op/strategy/cuda.py:deformable_conv2d_strategy_cuda: [not supported in deformable conv2d]
    relay/op/vision/_rcnn.py:compute_roi_pool: [only support nchw]
    topi/nn/deformable_conv2d.py:deformable_conv2d_nchw: [groups > 1]
    topi/nn/deformable_conv2d.py:deformable_conv2d_nhwc: [groups > 1]
    topi/nn/conv2d.py:_get_workload: [inputs with different data types]
    topi/nn/depthwise_conv2d.py:_get_workload: [inputs with different data types]
    topi/x86/conv3d.py:_get_conv3d_workload: [inputs with different data types]

- tvm: Relay
  stages: [compile]
  reason: the operator's kernel takes other ranks or modes only
  raised:
    topi/cuda/argwhere.py:argwhere: [rank higher than 5]
    topi/cuda/scatter_elements.py:scatter_elements: [reduction not in]
    topi/nn/dense.py:matmul: [1-dim matmul]

- tvm: Relay
  stages: [compile]
  reason: the operator has no schedule for this target
  raised:
    topi/generic/default.py:default_schedule: [schedule not registered for]

- tvm: Relay
  stages: [compile]
  reason: the graph executor has no dynamic shapes
  raised:
    relay/build_module.py:_make_executor: [Graph Executor only supports static graphs]

- tvm: Relay
  stages: [compile]
  reason: the graph executor has no control flow
  raised:
    src/relay/backend/graph_executor_codegen.cc: [Graph executor does not support]
    src/relay/backend/graph_plan_memory.cc: [if is not supported]

- tvm: Relay
  stages: [compile]
  reason: the operator takes no dynamic shape here
  unless: nn.contrib_  # TVM itself brought in such an operator, so that is its own fault.
  raised:
    src/relay/backend/te_compiler_cache.cc: [cannot find ShapeFunc for]
    src/relay/op/tensor/transform.cc:
      [axis needs to be defined for dynamic input, slice_like does not support dynamic]
    relay/op/nn/_nn.py:conv_shape_func: [Unsupported data/kernel layout]
    topi/x86/conv2d.py:_pack_data: [Dynamic input channel]
    topi/x86/dense.py:dense_dynamic: [Only dynamic matrix vector multiplication]
    topi/cuda/conv2d_winograd.py:winograd_cuda: [doesn't support dynamic]
    topi/cuda/conv2d_nhwc_winograd.py:nhwc_winograd_cuda: [doesn't support dynamic]
    autotvm/task/space.py:__init__: [Invalid type of axis]

- tvm: Relay
  stages: [compile]
  reason: a quantised operator needs its scales as literals
  raised:
    src/relay/qnn/utils.h: [Expr must be a constant expr]
    src/relay/transforms/pattern_utils.h: [Expr must be a constant expr]

- tvm: Relay
  stages: [compile]
  reason: a quantised operator lacks this form
  raised:
    relay/qnn/op/legalizations.py:helper_no_fast_int8_hw_legalization: [per channel parameters]
    src/relay/qnn/op/batch_matmul.cc: [Tensor zero point, Currently qnn.batch_matmul only supports]
    src/relay/qnn/op/convolution.cc: [qnn.conv2d supports only]
    src/relay/qnn/op/mul.cc: [lhs_axis and rhs_axis are not the same]

- tvm: Relay
  stages: [compile]
  reason: TVM has no integer power
  raised:
    src/tir/op/op.cc: [power only applies to float]

- tvm: Relay
  stages: [compile]
  reason: cuda and opencl have no float16 remainder
  raised:
    src/target/source/codegen_c.cc: [Non single or double precision floating point in Mod]

- tvm: Relay
  stages: [compile]
  reason: a GPU's atomic add takes other dtypes only
  raised:
    topi/cuda/nms.py:cuda_atomic_add_rule: [only support int32]
    topi/cuda/nms.py:opencl_atomic_add_rule: [only support int32]

- tvm: Relay
  stages: [compile, run]
  reason: TVM's sort takes other dtypes only
  raised:
    src/runtime/contrib/sort/sort.cc: [Unsupported input dtype, Unsupported output dtype]

- tvm: Relay
  stages: [compile]
  only_if: a pass brought in let
  # Only SimplifyInference lowers such an operator, and it does not see through `let`.
  reason: TVM lowers this operator in graph form only, and not in A-normal form
  raised:
    relay/backend/te_compiler.py:get_valid_implementations: [have an FTVMStrategy registered]

- tvm: Relay
  stages: [compile]
  only_if: a value is not finite
  # IEEE 754 gives a float divided by zero a value.
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]

- tvm: Relax
  stages: [script]
  reason: PyTorch cannot export it
  raised:
    PyTorch: [""]

- tvm: Relax
  stages: [script]
  reason: the converter says that it lacks an operator
  raised:
    relax/frontend/torch/base_fx_graph_translator.py:_check_unsupported_func_type:
      [Unsupported function types]

- tvm: Relax
  stages: [script]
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

- tvm: Relax
  stages: [script]
  reason: Relax's operator takes other ranks than Relay's
  raised:
    src/relax/op/tensor/manipulate.cc: [meshgrid expects each input tensor to be 1D]
    src/relax/op/nn/nn.cc: [batch_flatten expects input tensor to have at least 2 dimensions]

- tvm: Relax
  stages: [compile]
  reason: the operator's kernel takes float32 and float16 only
  raised:
    include/tvm/topi/nn/group_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/instance_norm.h: [only support float32 and float16]
    include/tvm/topi/nn/layer_norm.h: [only support float32 and float16]

- tvm: Relax
  stages: [compile]
  reason: Relax has no kernel for this form
  raised:
    src/relax/backend/vm/codegen_vm.cc: [CodeGenVM cannot handle this intrinsic now]
    src/relax/backend/vm/codegen_vm_tir.cc: [CodeGenVMTIR cannot handle this intrinsic now]

- tvm: Relax
  stages: [compile, run]
  reason: TVM's sort takes other dtypes only
  raised:
    src/runtime/extra/contrib/sort/sort.cc: [Unsupported input dtype, Unsupported output dtype]

- tvm: Relax
  stages: [compile]
  only_if: a value is not finite
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]
