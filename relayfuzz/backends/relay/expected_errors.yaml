# The errors by which Relay declines a program by design. judge/expected_errors.py has the format.

- stages: [script]
  reason: the converter says that it lacks an operator
  raised:
    relay/frontend/pytorch.py:report_missing_conversion: [operators are not implemented]
    relay/frontend/onnx.py:_check_for_unsupported_ops: [operators are not supported]
    relay/frontend/onnx.py:_convert_operator: [not implemented]
    relay/frontend/onnx.py:get_converter: [opset version]

- stages: [script]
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

- stages: [script]
  reason: the operator has no dynamic form
  raised:
    relay/op/image/image.py:resize1d: [dyn.resize1d is not yet implemented]
    relay/op/image/image.py:resize3d: [dyn.resize3d is not yet implemented]
    relay/op/transform.py:strided_slice: [Axes argument for dynamic parameter slicing]

- stages: [compile]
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

- stages: [compile]
  reason: the operator's kernel takes other ranks or modes only
  raised:
    topi/cuda/argwhere.py:argwhere: [rank higher than 5]
    topi/cuda/scatter_elements.py:scatter_elements: [reduction not in]
    topi/nn/dense.py:matmul: [1-dim matmul]

- stages: [compile]
  reason: the operator has no schedule for this target
  raised:
    topi/generic/default.py:default_schedule: [schedule not registered for]

- stages: [compile]
  reason: the graph executor has no dynamic shapes
  raised:
    relay/build_module.py:_make_executor: [Graph Executor only supports static graphs]

- stages: [compile]
  reason: the graph executor has no control flow
  raised:
    src/relay/backend/graph_executor_codegen.cc: [Graph executor does not support]
    src/relay/backend/graph_plan_memory.cc: [if is not supported]

- stages: [compile]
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

- stages: [compile]
  reason: a quantised operator needs its scales as literals
  raised:
    src/relay/qnn/utils.h: [Expr must be a constant expr]
    src/relay/qnn/op/../utils.h: [Expr must be a constant expr]
    src/relay/transforms/pattern_utils.h: [Expr must be a constant expr]

- stages: [compile]
  reason: a quantised operator lacks this form
  raised:
    relay/qnn/op/legalizations.py:helper_no_fast_int8_hw_legalization: [per channel parameters]
    src/relay/qnn/op/batch_matmul.cc: [Tensor zero point, Currently qnn.batch_matmul only supports]
    src/relay/qnn/op/convolution.cc: [qnn.conv2d supports only]
    src/relay/qnn/op/mul.cc: [lhs_axis and rhs_axis are not the same]

- stages: [compile]
  reason: TVM has no integer power
  raised:
    src/tir/op/op.cc: [power only applies to float]

- stages: [compile]
  reason: cuda and opencl have no float16 remainder
  raised:
    src/target/source/codegen_c.cc: [Non single or double precision floating point in Mod]

- stages: [compile]
  reason: a GPU's atomic add takes other dtypes only
  raised:
    topi/cuda/nms.py:cuda_atomic_add_rule: [only support int32]
    topi/cuda/nms.py:opencl_atomic_add_rule: [only support int32]

- stages: [compile, run]
  reason: TVM's sort takes other dtypes only
  raised:
    src/runtime/contrib/sort/sort.cc: [Unsupported input dtype, Unsupported output dtype]

- stages: [compile]
  only_if: a pass brought in let
  # Only SimplifyInference lowers such an operator, and it does not see through `let`.
  reason: TVM lowers this operator in graph form only, and not in A-normal form
  raised:
    relay/backend/te_compiler.py:get_valid_implementations: [have an FTVMStrategy registered]

- stages: [compile]
  only_if: a value is not finite
  # IEEE 754 gives a float divided by zero a value.
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]
