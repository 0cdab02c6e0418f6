# Each published finding's cause, by its id. These are model-labelled.
# `on_current_as` names the finding on current TVM that a Relay finding's recheck shows.
# `area` is the part of TVM at fault, and `corner` marks a bug that a maintainer might decline.
crash-Add-8c485b:
  cause: reverse_compute_inline does not check that the block is its producer's only consumer, so it removes
    a buffer that another block still reads.
  place: src/s_tir/schedule/primitive/compute_inline.cc, ReverseComputeInlineImpl
  area: tir
  same_root: crash-add-042f04
crash-Atan-c73e5f:
  cause: A float16 atan reaches LLVM code generation unlowered, as the default rule names a C function
    only for float32 and float64.
  place: src/target/intrin_rule.h, FloatSuffix
  area: tir
  link: https://github.com/apache/tvm/issues/17487
  same_root: crash-sinh-0220cf
crash-Attention-4c14fe:
  cause: The converter for com.microsoft's Attention is also used for the standard operator of opset 23,
    which has other inputs and no num_heads.
  place: relax/frontend/onnx/onnx_frontend.py, Attention._impl_v1
  area: converter
crash-Constant-a3463c:
  cause: The converter reads only the attribute value, so a Constant given by value_int, value_ints, value_float
    or value_floats is rejected as having no value.
  place: relax/frontend/onnx/onnx_frontend.py, Constant._impl_v13
  area: converter
  link: https://github.com/apache/tvm/issues/15719
crash-DequantizeLinear-91ef11:
  cause: The converter unpacks three inputs, although the zero point is optional.
  place: relay/frontend/onnx.py, DequantizeLinear._impl_v13
  area: converter
crash-Elu-6a065f:
  cause: The converter makes its constants float32, whatever the input's dtype.
  place: relax/frontend/onnx/onnx_frontend.py, Elu._impl_v1
  area: converter
crash-Equal-b64339:
  cause: Code generation compares two booleans with a floating-point instruction, which LLVM's verifier
    rejects.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-EyeLike-a94c0c:
  cause: ONNX's dtype attribute chooses the output's dtype, but the converter treats one that differs
    from the input's as an error in the model.
  place: relax/frontend/onnx/onnx_frontend.py, EyeLike._impl_v9
  area: converter
crash-Hardmax-ad1f30:
  cause: The converter passes the axis's extent to one_hot as its depth, which must be a Python integer,
    so a symbolic extent fails.
  place: relax/frontend/onnx/onnx_frontend.py, Hardmax._hardmax_impl
  area: shapes
  corner: true
crash-If-4f3b26:
  cause: Each branch gives an outer input a span by copying its variable, so an input first used in both
    branches becomes two variables, and only one is registered.
  place: relay/frontend/onnx.py, If._impl_v1
  area: converter
crash-LRN-b88883:
  cause: The converter pads the channels by size // 2 on both sides, which for an even size gives one
    window too many.
  place: relax/frontend/onnx/onnx_frontend.py, LocalResponseNormalization._impl_v13
  area: converter
crash-Loop-2c6380:
  cause: The converter infers the type of the condition even when that optional input is omitted.
  place: relay/frontend/onnx.py, Loop._impl_v11
  area: converter
crash-MaxPool-c39981:
  cause: For SAME padding the converter turns every extent into a Python integer, so a symbolic one, even
    the batch, raises TypeError.
  place: relax/frontend/onnx/onnx_frontend.py, Pool._get_input_spatial_shape
  area: shapes
  link: https://github.com/apache/tvm/issues/20398
crash-MaxRoiPool-3c91cf:
  cause: Code generation attaches dbg_declare to every Let value, and recent LLVM rejects that unless
    the value is a pointer or an integer.
  place: src/target/llvm/codegen_llvm.cc, CodeGenLLVM::AddDebugInformation
  area: tir
  link: https://github.com/apache/tvm/issues/18585
  same_root: crash-resize2d-820d6c
crash-OneHot-fbbe4f:
  cause: ONNX allows a depth of any numeric type, but the converter passes a float depth to one_hot without
    casting it to an integer.
  place: relay/frontend/onnx.py, OneHot._impl_v9
  area: converter
  corner: true
crash-PRelu-c719a6:
  cause: ONNX allows integers from opset 9, but the converter emits Relax's prelu, which takes only floats.
  place: relax/frontend/onnx/onnx_frontend.py, PRelu._impl_v1
  area: converter
  corner: true
crash-ReduceL1-3f2284:
  cause: From opset 18 axes is an input, but the converter knows only the attribute and passes the extra
    input on to sum.
  place: relay/frontend/onnx.py, ReduceL1._impl_v1
  area: converter
  link: https://github.com/apache/tvm/issues/15271
crash-ReduceLogSum-4bc74b:
  cause: From opset 18 axes is an input, but the converter knows only the attribute and passes the extra
    input on to sum.
  place: relay/frontend/onnx.py, ReduceLogSum._impl_v1
  area: converter
  link: https://github.com/apache/tvm/issues/15271
crash-Reshape-e4a55e:
  cause: Gather of one extent from a Shape gives a PrimValue instead of a tensor, and the consumer's converter
    passes it to an operator that needs a tensor.
  place: relax/frontend/onnx/onnx_frontend.py, Gather._impl_v13
  area: converter
crash-Sign-164e4a:
  cause: TOPI's sign makes the constant -1 in the input's dtype, which fails for an unsigned one.
  place: topi/math.py, sign
  area: operator
  corner: true
  same_root: crash-sign-6a5d19
crash-Split-cfbc8a:
  cause: TOPI's split demands strictly increasing split points above 0, so a part of size 0, which ONNX
    and Relax's type inference allow, fails an internal check.
  place: include/tvm/topi/transform.h, split_indices_array
  area: operator
  corner: true
crash-SplitToSequence-64221c:
  cause: Relax's split into one part gives a tensor and not a tuple, and the converter returns that tensor
    as the sequence.
  place: relax/frontend/onnx/onnx_frontend.py, SplitToSequence._impl_v11
  area: converter
crash-T-5bb10f:
  cause: The fx converter knows only the attributes dtype and shape, and looks any other up on the Relax
    variable, so T raises AttributeError.
  place: relax/frontend/torch/fx_translator.py, _getattr
  area: converter
  corner: true
  same_root: crash-T-b1153a
crash-T-b1153a:
  cause: The fx converter knows only the attributes dtype and shape, and looks any other up on the Relax
    variable, so T raises AttributeError.
  place: relax/frontend/torch/fx_translator.py, _getattr
  area: converter
  corner: true
crash-Upsample-9fd667:
  cause: From opset 9 scales is an input, but the converter for opset 9 reads it as an attribute, so no
    valid Upsample converts.
  place: relax/frontend/onnx/onnx_frontend.py, Upsample._impl_v9
  area: converter
  link: https://github.com/apache/tvm/pull/20415
crash-acos-0dc207:
  cause: OpenCL has no lowering rule for acos, so the default rule emits C's acosf, which OpenCL lacks.
  place: src/target/source/intrin_rule_opencl.cc
crash-acosh-405560:
  cause: The float16 call of acosh reaches LLVM code generation unlowered, although Relax accepts any
    float dtype.
  same_root: crash-atanh-35ce3e
crash-adaptive_avg_pool1d-518af5:
  cause: For an unbatched input the converter returns its final squeeze without emitting it, so the next
    operator does not take it for a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _adaptive_avg_pool2d
  area: converter
crash-adaptive_avg_pool1d-576d68:
  cause: With no output_size, legalisation passes the input's width as a bare number where TOPI needs
    a list.
  place: relax/transform/legalize_ops/nn.py, _nn_adaptive_avg_pool1d
crash-adaptive_avg_pool1d-db9f1e:
  cause: With no output_size, legalisation passes the input's width as a bare number where TOPI needs
    a list.
  place: relax/transform/legalize_ops/nn.py, _nn_adaptive_avg_pool1d
  area: operator
  same_root: crash-adaptive_avg_pool1d-576d68
crash-adaptive_avg_pool2d-92b4d8:
  cause: The converter adds no batch axis to an unbatched input, so type inference indexes past the end
    of its shape.
  place: relay/frontend/pytorch.py, adaptive_avg_pool
crash-adaptive_avg_pool2d-9bfd47:
  cause: An NHWC pool adopts the blocked layout of an NCHW convolution, so its own channel axis is padded
    to a multiple of the block.
  place: src/relay/op/nn/pooling_common.h, PoolInferCorrectLayout
  same_root: crash-max_pool2d-c6d939
crash-adaptive_avg_pool3d-d6ffdb:
  cause: NarrowDataType meets Let variables that common subexpression elimination put in a loop extent,
    and finds two conflicting bounds for one of them.
  place: src/tir/transforms/narrow_datatype.cc, DataTypeVisitor::VisitExpr
crash-adaptive_max_pool1d-f9b03c:
  cause: The converter adds no batch axis to a (C, L) input, so type inference indexes past the end of
    its shape.
  place: relay/frontend/pytorch.py, adaptive_max_pool
crash-add-042f04:
  cause: reverse_compute_inline does not check that the block is its producer's only consumer, so it removes
    a buffer that another block still reads.
  place: src/s_tir/schedule/primitive/compute_inline.cc, ReverseComputeInlineImpl
  area: tir
crash-add-51d736:
  cause: The pass groups matmul and add although add's other operand depends on the matmul through a match_cast,
    so the fused call needs its own result.
  place: src/relax/transform/fuse_ops.cc, PatternBasedPartitioner
  area: pass
  corner: true
crash-add-553c36:
  cause: The pass concatenates the branches' biases after comparing only their ranks, so broadcast biases
    do not add up to the width of the combined product.
  place: src/relax/transform/combine_parallel_matmul.cc, GetRewriter
  area: pass
  link: https://github.com/apache/tvm/issues/20205
crash-add-578b40:
  cause: The pass concatenates the branches' biases after comparing only their ranks, so biases that are
    broadcast differently cannot be joined.
  place: src/relax/transform/combine_parallel_matmul.cc, GetRewriter
  area: pass
  link: https://github.com/apache/tvm/issues/20205
  same_root: crash-add-553c36
crash-add-646898:
  cause: Rewriting x + x as x * 2 infers types on the subexpression alone, which returns copies of dense's
    inputs as free variables.
  place: src/relay/transforms/simplify_expr.cc, SimplifyAdd::Callback
crash-add-692236:
  cause: The pass concatenates the branches' biases after comparing only their ranks, so biases that are
    broadcast differently cannot be joined.
  place: src/relax/transform/combine_parallel_matmul.cc, GetRewriter
  area: pass
  link: https://github.com/apache/tvm/issues/20205
  same_root: crash-add-553c36
crash-add-997972:
  cause: unbind's split into equal sections adopts the blocked layout without checking that the number
    of sections divides the outer channel axis.
  place: src/relay/op/tensor/transform.cc, SplitInferCorrectLayout
  same_root: crash-glu-2a38fd
crash-add-9bcbb5:
  cause: A pool adopts its producer's layout even when it names the axes differently, so NCHW8c becomes
    NDHWC, which cannot be converted back.
  place: src/relay/op/nn/pooling_common.h, PoolInferCorrectLayout
  same_root: crash-max_pool2d-c6d939
crash-add-a801c9:
  cause: For an unbatched input the pool's converter returns its final squeeze without emitting it, so
    the next operator does not take it for a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _avg_pool2d_impl
  area: converter
  same_root: crash-avg_pool1d-4c2e77
crash-add-aa2d32:
  cause: The pass concatenates the branches' biases after comparing only their ranks, so it tries to join
    two scalars.
  place: src/relax/transform/combine_parallel_matmul.cc, GetRewriter
  area: pass
  link: https://github.com/apache/tvm/issues/20205
  same_root: crash-add-553c36
crash-add-ac4ac3:
  cause: The VM gives a scalar's shape as an empty vector, but shape functions are compiled to expect
    a tensor of rank 0.
  place: src/runtime/vm/vm.cc, VirtualMachine::RunLoop (ShapeOf)
crash-add-b401b8:
  cause: The pass takes the in-place index from the operator's arguments, but legalisation folds a scalar
    constant into the kernel, so the index is one too high.
  place: src/relax/transform/dataflow_inplace.cc, CreateInplaceCall
  area: pass
crash-add-be6ac5:
  cause: The pass reads the name of every callee as if it were an operator, so any call of a function
    in the module raises AttributeError.
  place: relax/transform/fast_math.py, FastMathCodeGenerator.visit_call_
  area: pass
  same_root: crash-negative-acb801
crash-add-c1625c:
  cause: For an unbatched input the converter returns its final squeeze without emitting it, so the next
    operator does not take it for a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool2d_impl
  area: converter
crash-add-caa136:
  cause: Graph code generation flattens nested tuples but takes one entry for a field that is itself a
    tuple, so the kernel lacks an argument.
  place: src/relay/backend/graph_executor_codegen.cc, VisitExpr_(TupleGetItemNode)
crash-add-f064af:
  cause: FuseOps makes a function that returns one of its parameters, a tuple's field, beside a computed
    result. FuseTIR takes that for an in-place output, and lists no index for the other.
  place: src/relax/transform/fuse_tir.cc, FusedTIRConstructor::VisitExpr_(FunctionNode)
  area: pass
crash-addmm-08257a:
  cause: The converter fixes the product's dtype at float32, so a bias of any other dtype cannot be added
    to it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _addmm
  area: converter
  same_root: crash-linear-899aa5
crash-all-fcb779:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's max, which finds
    no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _any
  area: converter
  corner: true
crash-amin-48bb99:
  cause: PyTorch lets a scalar have dims 0 and -1. The converter hands them on to Relay operators, which
    refuse them.
  place: relay/frontend/pytorch.py
crash-amin-e7e600:
  cause: With no dim the converter passes an empty list of axes, which type inference reads as all axes
    and TOPI as none.
  place: src/relay/op/tensor/reduce.cc, GetReduceAxes and ReduceCompute
crash-argmax-2f5613:
  cause: An argmax of bfloat16 fails a check while it is lowered, as a variable of the reduction is bound
    to a value of another dtype.
  area: tir
  corner: true
crash-argmax-63559f:
  cause: With no dim the trace holds None, and the converter calls len on it in _is_int_seq.
  place: relay/frontend/pytorch.py, make_reduce
crash-argmin-cf325c:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's argmin, which
    finds no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _argmax_argmin
  area: converter
  corner: true
crash-asinh-edc8e2:
  cause: A float16 asinh reaches LLVM code generation unlowered, as the default rule names a C function
    only for float32 and float64.
  place: src/target/intrin_rule.h, FloatSuffix
  area: tir
  same_root: crash-atanh-35ce3e
crash-astype-a3b048:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so a reshape of it fails type inference.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
  same_root: crash-reshape-6bebe7
crash-atanh-35ce3e:
  cause: The default rule for atanh names a C function only for float32 and float64, so the float16 call
    reaches LLVM code generation unlowered.
  link: https://github.com/apache/tvm/issues/17487
  place: src/target/intrin_rule.h, FloatSuffix
  on_current_as: crash-sinh-0220cf
crash-attention_bias-9f6c28:
  cause: TOPI's batch_matmul accepts a symbolic reduction extent only if it is a bare variable, so n +
    1 on both sides counts as a mismatch.
  place: topi/nn/batch_matmul.py, batch_matmul
  area: shapes
  corner: true
crash-avg_pool1d-4c2e77:
  cause: For an unbatched input the converter returns its final squeeze without emitting it, so the next
    operator finds no tensor type.
  place: relax/frontend/torch/base_fx_graph_translator.py, _avg_pool2d_impl
crash-avg_pool2d-813e2e:
  cause: For an unbatched input the converter returns its final squeeze without emitting it, so the next
    operator does not take it for a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _avg_pool3d_impl
  area: converter
crash-avg_pool2d-bc69e5:
  cause: The converter adds no batch axis to a (C, H, W) input, so type inference indexes past the end
    of its shape.
  place: relay/frontend/pytorch.py, make_avg_pool
crash-avg_pool2d-c38db9:
  cause: An NHWC pool adopts the blocked layout of an NCHW convolution, so its own channel axis is padded
    to a multiple of the block.
  place: src/relay/op/nn/pooling_common.h, PoolInferCorrectLayout
  same_root: crash-max_pool2d-c6d939
crash-avg_pool3d-fc446f:
  cause: For one float32 shape of an unscheduled pool, LLVM's verifier finds a shufflevector used before
    its definition. TVM vectorises nothing here, so the fault may be in LLVM 22's optimiser.
  area: tir
  corner: true
  link: https://github.com/apache/tvm/issues/20015
crash-baddbmm-268f1f:
  cause: The converter makes alpha and beta float32 constants, whatever the dtype of the tensors they
    multiply.
  place: relay/frontend/pytorch.py, baddbmm
crash-batch_flatten-0f20b5:
  cause: The compute takes the flat index modulo each flattened extent, and the constant folder rejects
    an extent of zero, although the result is empty.
  place: include/tvm/topi/nn/flatten.h, flatten
crash-batch_norm-122e79:
  cause: The pass folds batch_norm's scale into the convolution's weights without checking that their
    dtype is the same as out_dtype.
  place: src/relay/transforms/fold_scale_axis.cc, ConvBackwardTransform
  same_root: crash-multiply-b4a80f
crash-batch_norm-4fe17d:
  cause: In training, TOPI's batch_norm does not count a negative axis from the end, although type inference
    does.
  place: topi/nn/batch_norm.py, batch_norm
  area: operator
crash-batch_norm-99c3ba:
  cause: The pass does not count a negative axis from the end, so it takes the batch statistics over every
    axis.
  place: src/relax/transform/decompose_ops.cc, MutateBatchNormForTraining
  area: pass
crash-batch_to_space_nd-bfc44b:
  cause: The transpose order gets a block axis after non-spatial axes too, so with two or more remaining
    axes one is repeated.
  place: include/tvm/topi/nn.h, batch_to_space_nd
crash-bitwise_and-daae65:
  cause: The converter passes a Python scalar operand to relay.cast without wrapping it in a constant.
  place: relay/frontend/pytorch.py, bitwise_and
crash-bitwise_not-0dcab6:
  cause: The unary bitwise_not is registered with the shape function for binary broadcasts, which lacks
    an argument when a shape is dynamic.
  place: relay/op/_tensor.py, register_shape_func for bitwise_not
crash-broadcast_to-92f4f5:
  cause: A size of -1, which keeps the input's extent in PyTorch, is passed to Relay as a literal extent.
  place: relay/frontend/pytorch.py, broadcast_to
  same_root: crash-broadcast_to-da3208
crash-broadcast_to-c98956:
  cause: PyTorch keeps an extent that is given as -1, but the converter passes the -1 to Relax's broadcast_to.
  place: relax/frontend/torch/base_fx_graph_translator.py, _broadcast_to
  area: converter
crash-broadcast_to-da3208:
  cause: A size of -1, which keeps the input's extent in PyTorch, is passed to Relay as a literal extent.
  place: relay/frontend/pytorch.py, broadcast_to
crash-call-43ed82:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so a function that it returns can no longer be called.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
  same_root: crash-reshape-6bebe7
crash-call-681ffc:
  cause: Inlining a function that holds an if into a dataflow block splits the block, so a dataflow variable
    from before the call is used outside its block.
  place: src/relax/transform/inline_functions.cc, FunctionInliner::VisitExpr_(CallNode)
  area: pass
crash-call-7b0bff:
  cause: RemoveUnusedParameters, which FuseTIR runs, replaces a lifted function but updates only direct
    calls, so make_closure still names the removed one.
  place: src/relax/transform/remove_unused_parameters.cc, RemoveUnusedParameters
  area: pass
crash-call-822cd0:
  cause: LambdaLift turns a capturing function into a closure of type Any, but leaves the Callable type
    on the parameter that it is passed to.
  place: src/relax/transform/lambda_lift.cc
  area: pass
  corner: true
crash-call-964295:
  cause: After legalisation, inlining a function with a symbolic extent leaves that variable unbound in
    call_tir's output type.
  place: src/relax/transform/inline_functions.cc, InlinedCall
  area: pass
crash-call-9c0ba9:
  cause: The pass inlines only direct calls but removes every private function, so make_closure still
    names a removed one.
  place: src/relax/transform/inline_functions.cc, InlinePrivateFunctions
  area: pass
crash-call-af0a2a:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so a function that it returns can no longer be called.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  same_root: crash-reshape-6bebe7
  area: pass
crash-call-bb5e19:
  cause: The pass assumes that a convolution's only consumer calls an operator, so the downcast fails
    when it calls a function.
  place: src/relay/transforms/combine_parallel_op.cc, BranchGroupFinder::CreateBranch
crash-cast-30b8df:
  cause: Casting a constant folds through make_const, which treats bool as an unsigned integer and rejects
    -1 instead of giving true.
  place: src/tir/op/op.cc, cast
crash-cat-214760:
  cause: Span filling copies a parameter used inside a list, so a second use leaves the function with
    two parameters of one name.
  place: relay/frontend/common.py, _SpanFiller.visit_var
crash-cat-2474a5:
  cause: The converter does not promote the tensors to a common dtype, and Relay's concatenate needs one.
  place: relay/frontend/pytorch.py, concatenate
crash-chunk-5ab515:
  cause: For an uneven split the chunk size is size // (chunks - 1), not the ceiling of size / chunks;
    here that is zero.
  place: relay/frontend/pytorch.py, chunk
  same_root: crash-chunk-8b3c95
crash-chunk-8b3c95:
  cause: For an uneven split the chunk size is size // (chunks - 1), not the ceiling of size / chunks,
    so a chunk goes missing.
  place: relay/frontend/pytorch.py, chunk
crash-chunk-d06ef5:
  cause: A split into one section has the type of a tensor, but its layout inference demands a tuple.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutSplit
  area: pass
  corner: true
crash-clamp-51825e:
  cause: A missing bound of clamp becomes infinity even for an integer tensor, and legalisation cannot
    make an integer of it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
  area: converter
  same_root: crash-interpolate-1d1ed4
crash-clamp-7c1b80:
  cause: A tensor bound that is not constant is passed to Relay's clip, which takes only numbers.
  place: relay/frontend/pytorch.py, clamp_common
crash-clamp-8ed4b0:
  cause: A missing bound of clamp becomes infinity even for an integer tensor, and legalisation cannot
    make an integer of it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
  area: converter
  same_root: crash-interpolate-1d1ed4
crash-clip-431b45:
  cause: To see whether a clip is redundant, the pass downcasts the dtype's maximum to IntImm, but the
    maximum of uint64 is a call.
  place: src/relay/transforms/simplify_expr.cc, CheckDataTypeMaxMinValue
crash-concatenate-1cf762:
  cause: When the axes before the joined one hold no elements, the kernel still copies one row, writing
    past the end of the empty output.
  place: topi/x86/concat.py, concatenate (gen_ir)
crash-conv1d-177e2b:
  cause: With indexing xy, meshgrid's inferred type keeps the shape of ij, so the convolution sees the
    wrong number of channels.
  same_root: crash-less_equal-d44b9c
  area: operator
crash-conv1d-bbd08a:
  cause: The converter adds no batch axis to a (C, L) input, and Relax's conv1d needs three axes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv1d_impl
  area: converter
crash-conv2d-200125:
  cause: The shape function doubles the top and left padding and ignores the bottom and right, so uneven
    padding gives the wrong output size.
  place: relay/op/nn/_nn.py, _conv_shape_func_nchw
  same_root: crash-conv2d-e349d0
crash-conv2d-249810:
  cause: The converter adds no batch axis to a (C, H, W) input, and Relax's conv2d needs four axes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv2d_impl
  area: converter
crash-conv2d-261935:
  cause: TOPI takes the kernel's spatial axes in the order of its layout and not by name, so with WIOH
    it swaps height and width.
  place: topi/nn/conv2d.py, conv
  area: operator
  corner: true
  same_root: wrong-result-conv3d-e1e9cc
crash-conv2d-4896a4:
  cause: Combined parallel convolutions are sliced by size; for a blocked layout each size is rewritten
    as an end index but still read as a size.
  place: src/relay/op/tensor/transform.cc, StridedSliceInferCorrectLayout
  same_root: crash-conv2d-fd8f5f
crash-conv2d-56fd47:
  cause: The int8 schedule is chosen without checking that the channel counts fit its blocks, and the
    debug executor skips the legalisation that pads them.
  place: relay/op/strategy/x86.py, conv2d_strategy_cpu
crash-conv2d-5f1ac0:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv2d
  area: converter
  same_root: wrong-result-conv2d-4cf808
crash-conv2d-635607:
  cause: A let that feeds a rewritten operator keeps AlterOpLayout's temporary node, because realising
    the outer temporary node does not visit what it wraps.
  place: src/relay/transforms/forward_rewrite.cc, TempRealizer::DispatchVisitExpr
crash-conv2d-b1b0c6:
  cause: Legalisation shifts int8 data to uint8 and subtracts an int32 correction from the result, assuming
    that out_dtype is int32.
  place: topi/generic/conv2d.py, conv2d_alter_int8_common
crash-conv2d-bca7dc:
  cause: TOPI takes the kernel's spatial axes in the order of its layout and not by name, so with OWIH
    it swaps height and width.
  place: topi/nn/conv2d.py, conv
  same_root: wrong-result-conv3d-e1e9cc
  area: operator
  corner: true
crash-conv2d-e16e94:
  cause: The shape function doubles the top and left padding and ignores the bottom and right, so uneven
    padding gives the wrong output size.
  place: relay/op/nn/_nn.py, _conv_shape_func_nhwc_hwio
crash-conv2d-e349d0:
  cause: The shape function doubles the top and left padding and ignores the bottom and right, so uneven
    padding gives the wrong output size.
  place: relay/op/nn/_nn.py, _conv_shape_func_nchw and _conv2d_NCHWc_shape_func
crash-conv2d-e78634:
  cause: Combined parallel convolutions are sliced by size; for a blocked layout each size is rewritten
    as an end index but still read as a size.
  place: src/relay/op/tensor/transform.cc, StridedSliceInferCorrectLayout
  same_root: crash-conv2d-fd8f5f
crash-conv2d-f9f8f0:
  cause: A grouped convolution is taken for depthwise whenever groups equals the output channels, without
    checking the input channels, so the zero-point term is misshapen.
  place: src/relay/qnn/op/convolution.cc, is_depthwise
crash-conv2d-fc5d38:
  cause: Combined parallel convolutions are sliced by size; for a blocked layout each size is rewritten
    as an end index but still read as a size.
  place: src/relay/op/tensor/transform.cc, StridedSliceInferCorrectLayout
  same_root: crash-conv2d-fd8f5f
crash-conv2d-fd8f5f:
  cause: Combined parallel convolutions are sliced by size; for a blocked layout each size is rewritten
    as an end index but still read as a size.
  place: src/relay/op/tensor/transform.cc, StridedSliceInferCorrectLayout
crash-conv3d-400546:
  cause: The converter adds no batch axis to a (C, D, H, W) input, and Relax's conv3d needs five axes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv3d_impl
  area: converter
crash-conv3d-7a34bb:
  cause: TOPI takes the data's spatial axes in the order of its layout and not by name, so with WNDCH
    it pairs them with the wrong axes of the kernel.
  place: topi/nn/conv2d.py, conv
  area: operator
  corner: true
  same_root: wrong-result-conv3d-e1e9cc
crash-conv3d-ad714f:
  cause: The converter reads its options only by position, but fx records them as keywords, so groups
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv3d
  area: converter
crash-conv3d-d94c6d:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv3d
  area: converter
  same_root: crash-conv3d-ad714f
crash-conv3d-f8a811:
  cause: The converter reshapes depthwise weights to (groups, multiplier, ...), but conv3d's compute takes
    their first axis for the number of output channels.
  place: topi/x86/conv3d.py, _conv3d_ncdhw
crash-conv_transpose1d-1b7986:
  cause: The converter adds no batch axis to a (C, L) input, and Relax's conv1d_transpose needs three
    axes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv_transpose1d_impl
  area: converter
crash-conv_transpose2d-603e19:
  cause: The converter adds no batch axis to a (C, H, W) input, and Relax's conv2d_transpose needs four
    axes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv_transpose2d_impl
  area: converter
crash-copy-da0882:
  cause: The converter assumes that the destination is a slice; for a whole tensor it takes the maximum
    of an empty list of axes.
  place: relay/frontend/pytorch.py, inplace_copy
crash-cosh-492d63:
  cause: The converter does not promote an integer input to float, and Relax's cosh takes only floats.
  place: relax/frontend/torch/base_fx_graph_translator.py, _unary_op
  area: converter
  same_root: crash-sinh-8db394
crash-cosh-5d849c:
  cause: A float16 cosh reaches LLVM code generation unlowered, as the default rule names a C function
    only for float32 and float64.
  place: src/target/intrin_rule.h, FloatSuffix
  area: tir
  link: https://github.com/apache/tvm/issues/17487
  same_root: crash-sinh-0220cf
crash-cross_entropy-562264:
  cause: The converter reads the number of classes from axis 1, which an unbatched input lacks.
  place: relay/frontend/pytorch.py, cross_entropy_loss_with_logits
crash-cross_entropy-67ab2e:
  cause: PyTorch also takes class probabilities as the target, but the converter always emits nll_loss,
    which needs class indices.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cross_entropy_loss
  area: converter
  corner: true
crash-cross_entropy-bc48dc:
  cause: PyTorch also takes class probabilities as the target, but the converter always emits nll_loss,
    which needs class indices.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cross_entropy_loss
  area: converter
  corner: true
  same_root: crash-cross_entropy-67ab2e
crash-cross_entropy-d2cf43:
  cause: With probabilities as targets the converter passes inputs of any rank to Relay's cross_entropy_with_logits,
    which takes only two dimensions.
  place: relay/frontend/pytorch.py, cross_entropy_loss_with_logits
crash-cumprod-990c72:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it on, so TOPI's scan indexes
    an empty shape.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cumprod
  area: converter
  corner: true
crash-cumprod-f75340:
  cause: MakeCumprod takes exclusive as Bool where MakeCumsum takes Optional<Bool>, so Python's default
    of None is rejected.
  place: src/relay/op/tensor/transform.cc, MakeCumprod
crash-cumsum-7f0d38:
  cause: With no dtype the converter keeps the input's bool, where PyTorch accumulates in int64, and code
    generation cannot add booleans.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cumsum
  area: converter
  link: https://github.com/apache/tvm/pull/20374
crash-cumsum-cc847b:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it on, so TOPI's scan indexes
    an empty shape.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cumsum
  area: converter
  corner: true
crash-dense-818f3e:
  cause: Parallel dense operators are combined without regard to let scopes, so the combined call uses
    a weight variable before the let that binds it.
  place: src/relay/transforms/combine_parallel_op.cc, ParallelOpCombiner::Combine
crash-div-372d0b:
  cause: The converter does not bring the operands to a common dtype, here of two tensors.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
  same_root: crash-div-d1ee74
crash-div-b1aa9d:
  cause: The converter does not bring the operands to a common dtype, here of two tensors.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
  same_root: crash-div-d1ee74
crash-div-d1ee74:
  cause: The converter makes a Python divisor an int32 or float32 constant, whatever the tensor's dtype.
    That the divisor is zero plays no part.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
crash-dot-2cd3a7:
  cause: rfactor assumes that every other block lies under a loop that it skips, so cache_write's copy
    of a scalar, which has no loops, fails an internal check.
  place: src/s_tir/schedule/primitive/reduction.cc, BlockReplacer::VisitStmt_(BlockRealizeNode)
  same_root: crash-mean-5ae344
  area: tir
crash-dropout-28be85:
  cause: dropout returns a tuple but is registered with the layout inference of unary operators, which
    gives the layout of one tensor.
  place: src/relax/op/nn/nn.cc, registration of relax.nn.dropout
  area: pass
crash-dynamic-ee41a6:
  cause: The converter gives an input the derived extent n + 1 although no input has n alone, so nothing
    defines n and VMShapeLower fails an internal check.
  place: relax/frontend/torch/exported_program_translator.py, create_input_vars
  area: shapes
  corner: true
crash-dynamic_strided_slice-0e5649:
  cause: When match_cast is applied directly to a call, the pass takes the value's layout for unknown
    although its rank is known, and fails an internal check.
  place: src/relax/transform/convert_layout.cc, VisitBinding_(MatchCastNode)
  area: pass
  same_root: crash-nonzero-e625f7
crash-dynamic_strided_slice-6072ae:
  cause: The pass orders bindings by their Relax variables alone, so it moves a call that uses a symbolic
    extent before the match_cast that defines it.
  place: src/relax/transform/topological_sort.cc, BindingOrderCollector
  area: pass
crash-einsum-838b0b:
  cause: Combined parallel convolutions are sliced by size; for a blocked layout each size is rewritten
    as an end index but still read as a size.
  place: src/relay/op/tensor/transform.cc, StridedSliceInferCorrectLayout
  same_root: crash-conv2d-fd8f5f
crash-equal-c26d69:
  cause: Code generation compares two booleans with a floating-point instruction, which LLVM's verifier
    rejects.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-exp-d4fac2:
  cause: The converter does not promote an integer input to float, and Relax's exp takes only floats.
  place: relax/frontend/torch/base_fx_graph_translator.py, _unary_op
  area: converter
  same_root: crash-sinh-8db394
crash-expm1-eaf783:
  cause: The converter does not promote an integer input to float, and Relax's exp takes only floats.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map (expm1)
  area: converter
crash-eye-41dc3c:
  cause: The converter reads the keyword dtype without a default, so torch.eye with no dtype raises KeyError.
  place: relax/frontend/torch/base_fx_graph_translator.py, _eye
  area: converter
crash-flatten-975349:
  cause: For a scalar, wrapping leaves end_dim at -1, before start_dim, so an assertion fails where PyTorch
    returns one element.
  place: relay/frontend/pytorch.py, flatten
crash-floor_divide-09be8a:
  cause: When the numerator's lower bound is negative, lowering downcasts the dtype's maximum to IntImm,
    but the maximum of uint64 is a call.
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorDivNode)
crash-floor_divide-d4a0fa:
  cause: The bound analysis gives an unsigned difference a negative lower bound, and lowering makes an
    unsigned constant of it.
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorDivNode)
  same_root: crash-floor_divide-09be8a
crash-floordiv-8e6cdd:
  cause: The converter makes a Python divisor an int32 or float32 constant, whatever the tensor's dtype.
    That the divisor is zero plays no part.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
  same_root: crash-div-d1ee74
crash-floordiv-9aa820:
  cause: The converter does not bring the operands to a common dtype, here of two tensors.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
  same_root: crash-div-d1ee74
crash-floordiv-cf0f39:
  cause: The converter makes a Python divisor an int32 or float32 constant, whatever the tensor's dtype.
    That the divisor is zero plays no part.
  place: relax/frontend/torch/base_fx_graph_translator.py, _div
  area: converter
  link: https://github.com/apache/tvm/pull/20373
  same_root: crash-div-d1ee74
crash-fmod-77b3c8:
  cause: The converter does not promote two tensors to a common dtype, and Relax's mod needs one.
  place: relax/frontend/torch/base_fx_graph_translator.py, _fmod
  area: converter
crash-fold-fe9195:
  cause: A lambda with free type variables but no captured values, as in the prelude's rev, is wrapped
    as a closure whose wrapper is never called.
  place: src/relay/backend/vm/lambda_lift.cc, LambdaLifter::DeviceAwareVisitExpr_(FunctionNode)
  same_root: crash-nth-8ceed8
crash-gather-151c8e:
  cause: The shape function does not wrap a negative axis, so it demands equal sizes on the gathered axis
    too.
  place: relay/op/_transform.py, _gather_shape
crash-gather-c238d4:
  cause: Relay's gather needs index and input to match on the other axes; PyTorch allows a smaller index,
    and the converter does not slice.
  place: src/relay/op/tensor/transform.cc, GatherRel
crash-getitem-8bbf72:
  cause: Each sliced axis becomes a range laid along the first axis of the index tensors, instead of an
    axis of its own, so they clash.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_tensor
  area: converter
  same_root: crash-interpolate-ce61ad
crash-getitem-f72458:
  cause: An index tensor of two axes moves the later axes along, but the converter slices them at their
    old positions.
  place: relax/frontend/torch/base_fx_graph_translator.py, _getitem
  area: converter
crash-glu-2a38fd:
  cause: A split into equal sections adopts the blocked layout without checking that the number of sections
    divides the outer channel axis.
  place: src/relay/op/tensor/transform.cc, SplitInferCorrectLayout
crash-greater-116c80:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so an
    ordering of two booleans fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-greater_equal-b0222b:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so an
    ordering of two booleans fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-grid_sample-118f10:
  cause: When an inlined tensor is indexed by its own values, the inliner frees the rewritten load and
    then reads its indices.
  place: src/te/schedule/operation_inline.cc, OperationInliner::VisitExpr_(ProducerLoadNode)
crash-grid_sample-f6ed56:
  cause: With align_corners, reflection divides by the input's extent minus one, with no guard for an
    extent of 1.
  link: https://github.com/apache/tvm/issues/15089
  place: topi/image/grid_sample.py, _reflect_coordinates
crash-group_norm-17ccdb:
  cause: An absent weight or bias is passed to Relay as None instead of ones or zeros.
  place: relay/frontend/pytorch.py, group_norm
  on_current_as: crash-group_norm-364e05
crash-group_norm-364e05:
  cause: An absent weight or bias is passed to Relax as None instead of ones or zeros.
  place: relax/frontend/torch/exported_program_translator.py, _native_group_norm
crash-group_norm-6caa04:
  cause: The converter looks up weight and bias as graph nodes whenever they are passed, even when they
    are None.
  place: relax/frontend/torch/exported_program_translator.py, _group_norm
  area: converter
crash-group_norm-dfeff1:
  cause: The pass looks up the fusion pattern of a convolution's only consumer with no default, and group_norm
    has none registered.
  place: src/relay/transforms/combine_parallel_op.cc, BranchGroupFinder::CreateBranch
  same_root: crash-call-bb5e19
crash-gru-874658:
  cause: The converter fixes the product's dtype at float32, so a bias of any other dtype cannot be added
    to it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _addmm
  area: converter
  same_root: crash-linear-899aa5
crash-hardsigmoid-230497:
  cause: The converter makes the constants 3 and 6 float32, whatever the input's dtype.
  link: https://github.com/apache/tvm/issues/15008
  place: relay/frontend/pytorch.py, hard_sigmoid
crash-hardswish-59ca78:
  cause: hardswish is converted through hard_sigmoid, which makes the constants 3 and 6 float32, whatever
    the input's dtype.
  link: https://github.com/apache/tvm/issues/15008
  place: relay/frontend/pytorch.py, hard_sigmoid
  same_root: crash-hardsigmoid-230497
crash-index_put-05aa78:
  cause: PyTorch allows fewer index tensors than axes, but the converter adds none for the trailing axes,
    and Relax's index_put needs one for each.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_put
  area: converter
crash-index_put-ab837c:
  cause: The converter does not broadcast the values to the indexed shape, so scatter_nd reads an axis
    that a scalar lacks.
  place: relay/frontend/pytorch.py, index_put
crash-index_put-b8bf76:
  cause: PyTorch allows fewer index tensors than axes, but the converter adds none for the trailing axes,
    and Relax's index_put needs one for each.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_put
  area: converter
  same_root: crash-index_put-05aa78
crash-instance_norm-119483:
  cause: A mean over an empty axis divides by a constant zero, which the constant folder rejects, although
    instance_norm's result is empty.
  place: src/relay/op/tensor/reduce.cc, MeanCompute
crash-instance_norm-d44e89:
  cause: TOPI's instance_norm does not count a negative channel_axis from the end, although type inference
    does.
  place: topi/nn/instance_norm.py, instance_norm
  area: operator
crash-instance_norm-f75e9c:
  cause: instance_norm decomposes to a batch norm over batch times channels, and the converter turns that
    extent into a Python integer, which fails for a symbolic batch.
  place: relax/frontend/torch/exported_program_translator.py, _batch_norm_legit_no_stats
  area: shapes
crash-interpolate-1d1ed4:
  cause: A missing bound of clamp becomes infinity even for an integer tensor, and linear interpolation
    decomposes to such a clamp of its indices.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
crash-interpolate-36bb98:
  cause: Area interpolation with a scale factor traces to a computed output size, and the converter unwraps
    only literal constants.
  place: relay/frontend/pytorch.py, adaptive_avg_pool
crash-interpolate-3c1f18:
  cause: With align_corners the scale is divided by the output size minus one, with no guard for an output
    of size 1.
  place: topi/image/resize.py, get_inx
crash-interpolate-50953e:
  cause: A missing bound of clamp becomes infinity even for an integer tensor, and linear interpolation
    decomposes to such a clamp of its indices.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
  area: converter
  same_root: crash-interpolate-1d1ed4
crash-interpolate-8b7dd3:
  cause: The fx converter sends every input that is not 5-dimensional to resize2d, so one with a single
    spatial axis is rejected.
  place: relax/frontend/torch/fx_translator.py, _interpolate
  area: converter
crash-interpolate-ce61ad:
  cause: Each sliced axis becomes a range laid along the first axis of the index tensors, instead of an
    axis of its own, so they clash.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_tensor
crash-invert_permutation-87350d:
  cause: The int32 loop index is stored in the result without a cast to the data's dtype.
  place: topi/transform.py, invert_permutation
crash-isfinite-b64435:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so the
    product of two booleans in the decomposition of isfinite fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the arithmetic operators (CreateMul)
  area: tir
  link: https://github.com/apache/tvm/issues/19551
  same_root: crash-logaddexp-fda9e7
crash-isfinite-e7e769:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so the
    product of two booleans in the decomposition of isfinite fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the arithmetic operators (CreateMul)
  area: tir
  link: https://github.com/apache/tvm/issues/19551
  same_root: crash-logaddexp-fda9e7
crash-layer_norm-1aed87:
  cause: The converter looks up weight and bias as graph nodes whenever they are passed, even when they
    are None.
  place: relax/frontend/torch/base_fx_graph_translator.py, _layer_norm
  area: converter
crash-layer_norm-66deba:
  cause: The decomposition applies gamma and beta without expanding them to the normalised axes, which
    is right only when those are the last.
  place: src/relax/transform/decompose_ops.cc, DecomposeLayerNorm
  area: pass
crash-layer_norm-c632c5:
  cause: The converter looks up a LayerNorm's bias among the parameters whenever the layer is affine,
    even when bias is False.
  place: relax/frontend/torch/base_fx_graph_translator.py, _layer_norm_module
  area: converter
crash-layer_norm-d3222f:
  cause: An absent weight or bias is passed to Relay as None instead of ones or zeros.
  place: relay/frontend/pytorch.py, layer_norm
crash-layout_transform-0258a9:
  cause: The default padding is the float 0.0 for every dtype but the integers, so transform_layout rejects
    it for a bool tensor, even when nothing is padded.
  place: relax/transform/legalize_ops/manipulate.py, _layout_transform
  area: operator
  corner: true
crash-layout_transform-2b17d2:
  cause: A change of block size after a rank-changing layout_transform is folded away as if it were a
    transpose, so the first block size stays.
  place: src/relay/transforms/simplify_expr.cc, SimplifyTranspose::FoldRankChangingLayoutTrans
crash-layout_transform-6e0d06:
  cause: When two rank-changing layout transforms name the layout between them differently, the pass fails
    an internal check instead of leaving them unfolded.
  place: src/relay/transforms/simplify_expr.cc, SimplifyTranspose::GetRankChangeDescriptor
crash-lerp-c47f8c:
  cause: The converter multiplies a Relay expression by a Python scalar weight without wrapping it in
    a constant.
  place: relay/frontend/pytorch.py, lerp
crash-lerp-caec37:
  cause: The fx converter looks up the weight as a graph node, even when it is a Python number.
  place: relax/frontend/torch/fx_translator.py, _lerp
  area: converter
crash-less-2b1319:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so an
    ordering of two booleans fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  same_root: crash-not_equal-5d4704
  area: tir
crash-less-a40385:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so an
    ordering of two booleans fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-less_equal-d44b9c:
  cause: With indexing xy, meshgrid's inferred type keeps the shape of ij, (3, 2) where the grids are
    (2, 3), so a valid consumer is rejected.
  area: operator
crash-linear-899aa5:
  cause: The converter fixes the product's dtype at float32, so a bias of any other dtype cannot be added
    to it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _addmm
crash-linear-bc66a7:
  cause: The converter fixes the product's dtype at float32, so a bias of any other dtype cannot be added
    to it.
  place: relax/frontend/torch/base_fx_graph_translator.py, _linear
  area: converter
crash-linear-c304b7:
  cause: The pass casts the left operand of every matmul to a variable, which fails for a constant.
  place: src/relax/transform/combine_parallel_matmul.cc, GetBranchInfo
  area: pass
crash-linear-f81d57:
  cause: The x86 dense template splits the batch axis by its factors, and get_factors fails on an extent
    of zero.
  place: autotvm/task/space.py, get_factors
crash-log10-48911c:
  cause: The converter does not promote an integer input to float, so LLVM is asked for an integer log10.
  place: relay/frontend/pytorch.py, make_unary
crash-log10-da89ed:
  cause: The converter does not promote an integer input to float, and Relax's log takes only floats.
  place: relax/frontend/torch/exported_program_translator.py, _log10
  area: converter
crash-log1p-be8a04:
  cause: The converter does not promote an integer input to float, and Relax's log takes only floats.
  place: relax/frontend/torch/exported_program_translator.py, _log1p
  area: converter
crash-log2-24df02:
  cause: The converter does not promote an integer input to float, and Relax's log takes only floats.
  place: relax/frontend/torch/exported_program_translator.py, _log2
  area: converter
crash-log_add_exp-21f7ef:
  cause: Type inference accepts bfloat16, but TIR's logaddexp does not count it as a float and fails an
    internal check.
  place: src/tirx/op/op.cc, logaddexp
  area: operator
  corner: true
crash-log_softmax-e3ba4b:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's log_softmax, which
    finds no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _log_softmax
  area: converter
  corner: true
crash-logaddexp-fda9e7:
  cause: Code generation takes operands that are neither signed nor unsigned integers for floats, so the
    product of two booleans in the decomposition of logaddexp fails an internal check.
  place: src/target/llvm/codegen_llvm.cc, the arithmetic operators (CreateMul)
  area: tir
  link: https://github.com/apache/tvm/issues/19551
crash-logical_and-881fad:
  cause: The converter keeps PyTorch's strides for an empty constant, and the kernel's check for a compact
    array does not exempt a tensor with no elements.
  place: relax/frontend/torch/exported_program_translator.py, _convert_pytorch_tensor_to_tvm
  area: converter
  corner: true
crash-loop-c1e697:
  cause: Only the innermost let variable is checked for recursion, so a recursive call bound by an inner
    let puts a cycle in the dataflow graph.
  place: src/relay/ir/indexed_graph.cc, CreateIndexedGraph (Creator)
crash-masked_scatter-2382b3:
  cause: The converter counts positions in the mask before broadcasting it, and does not flatten the whole
    source, so a mask of lower rank gathers the wrong number of elements.
  place: relax/frontend/torch/fx_translator.py, _masked_scatter
  area: converter
crash-match-4ece83:
  cause: The pass calls InferTypeLocal, which checks the function in a fresh module that lacks the program's
    data type definitions.
  place: src/relay/transforms/dynamic_to_static.cc, DynamicToStaticMutator::PrepareInput
crash-match_cast-bf3c0e:
  cause: When a match_cast's type needs no change, the pass emits the old binding again, which still names
    a variable that it has replaced.
  place: src/relax/transform/convert_layout.cc, VisitBinding_(MatchCastNode)
  area: pass
crash-matmul-2001e7:
  cause: The pass distributes matmul over a sum without checking that the terms have the same shape, so
    a broadcast scalar becomes an operand of matmul.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  same_root: crash-matmul-249e5c
  area: pass
crash-matmul-249e5c:
  cause: The pass distributes matmul over a sum without checking that the terms have the same shape, so
    a broadcast vector is multiplied as a vector.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
crash-matmul-2f33b5:
  cause: The pass distributes a transposed sum without checking that the terms have the same shape, so
    a broadcast vector is transposed as a matrix.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
  same_root: crash-matmul-249e5c
crash-matmul-3c01b0:
  cause: The pass splits the combined product on the last axis of its higher-ranked operand, which the
    product of a vector and a matrix lacks.
  place: src/relax/transform/combine_parallel_matmul.cc, GetRewriter
  area: pass
  link: https://github.com/apache/tvm/issues/20197
crash-matmul-4651ff:
  cause: The pass distributes matmul over a sum without checking that the terms have the same shape, so
    a broadcast scalar becomes an operand of matmul.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
  same_root: crash-matmul-249e5c
crash-matmul-5caf53:
  cause: The pass distributes a transposed sum without checking that the terms have the same shape, so
    a broadcast vector is transposed as a matrix.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
  same_root: crash-matmul-249e5c
crash-matmul-66bd60:
  cause: The converter compares the inner extents with !=, so a dynamic extent, here from a reshape by
    numel, counts as a mismatch.
  place: relay/frontend/pytorch.py, matmul
crash-matmul-6754dc:
  cause: When the transpose has another use, the fused function returns a tuple, and the pass reads its
    dtype as if it were a tensor.
  place: relax/transform/fuse_transpose_matmul.py, _TransposeMatmulFuser.visit_call_
  area: pass
crash-matmul-8043c3:
  cause: The pass reassociates a chain whose middle operand is a vector, for which matmul is not associative.
  place: src/relax/transform/adjust_matmul_order.cc, CreatePatterns
  area: pass
crash-matmul-e663ff:
  cause: The pass dies of a segmentation fault whenever both orders of the chain cost the same, as for
    any three square matrices.
  place: src/relax/transform/adjust_matmul_order.cc, CreatePatterns
  area: pass
crash-matmul-eef34e:
  cause: The pattern's check swaps the last two axes without checking that there are two, so a transposed
    vector raises IndexError.
  place: relax/transform/fuse_transpose_matmul.py, _pattern (_check)
  area: pass
  corner: true
crash-matmul-f07eae:
  cause: The pass moves a take along the weights' last axis after the matmul even when the weights are
    a vector, whose last axis is the one reduced.
  place: src/relax/transform/reorder_take_after_matmul.cc, CreatePatterns
  area: pass
  corner: true
crash-matmul-f1a87a:
  cause: The pass distributes matmul over a sum without checking that the terms have the same shape, so
    a broadcast scalar becomes an operand of matmul.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
  same_root: crash-matmul-249e5c
crash-max-17d68c:
  cause: The fx converter maps torch.max to the elementwise maximum alone, so the reduction of one tensor
    lacks an operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
crash-max-a67a79:
  cause: The fx converter maps torch.max to the elementwise maximum alone, so the reduction of one tensor
    lacks an operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
crash-max-c9a6d9:
  cause: The fx converter maps torch.max to the elementwise maximum alone, so the reduction of one tensor
    lacks an operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  same_root: wrong-result-max-40ef36
  area: converter
crash-max_pool2d-80387c:
  cause: The pool's shape function ignores dilation, so the output is allocated with the wrong size.
  place: relay/op/nn/_nn.py, _pool2d_shape_func
crash-max_pool2d-961685:
  cause: The default stride is exported as an empty list, and the converter substitutes the kernel size
    only for None.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool2d_impl
crash-max_pool2d-c6d939:
  cause: An NHWC pool adopts the blocked layout of an NCHW convolution, so its own channel axis is padded
    to a multiple of the block.
  place: src/relay/op/nn/pooling_common.h, PoolInferCorrectLayout
crash-max_pool2d-ce4ef4:
  cause: An NHWC pool adopts the blocked layout of an NCHW convolution, so its own channel axis is padded
    to a multiple of the block.
  place: src/relay/op/nn/pooling_common.h, PoolInferCorrectLayout
  same_root: crash-max_pool2d-c6d939
crash-max_pool2d-e74ec5:
  cause: The converter adds no batch axis to a (C, H, W) input, so type inference indexes past the end
    of its shape.
  link: https://github.com/apache/tvm/issues/14920
  place: relay/frontend/pytorch.py, maxpool_2d
crash-max_pool2d_backward-cc1143:
  cause: The gradient is built on an argmax reduction, which for bfloat16 fails a check while it is lowered,
    as a variable is bound to a value of another dtype.
  area: tir
  corner: true
  place: src/tirx/transform/unsupported_dtype_legalize.cc, ComputeLegalizer
  same_root: crash-argmax-2f5613
crash-max_pool3d-2a70c2:
  cause: The default stride is exported as an empty list, and the converter substitutes the kernel size
    only for None.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool3d_impl
  area: converter
  same_root: crash-max_pool3d-3afc38
crash-max_pool3d-3afc38:
  cause: The default stride is exported as an empty list, and the converter substitutes the kernel size
    only for None.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool3d_impl
crash-max_pool3d-4098f6:
  cause: The default stride is exported as an empty list, and the converter substitutes the kernel size
    only for None.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool3d_impl
  area: converter
  same_root: crash-max_pool3d-3afc38
crash-mean-355211:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's mean, which finds
    no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _mean
  area: converter
  corner: true
crash-mean-5ae344:
  cause: rfactor assumes that every other block lies under a loop that it skips, so a sibling block with
    no loops, here the division of a scalar, fails an internal check.
  place: src/s_tir/schedule/primitive/reduction.cc, BlockReplacer::VisitStmt_(BlockRealizeNode)
  area: tir
crash-median-aeac4f:
  cause: The block of the extern argsort declares no writes, so reverse_compute_inline takes a gather's
    indices for its only producer, and removes their buffer although another block reads it.
  place: src/te/operation/create_primfunc.cc, GenerateStmtFromExternOp
  same_root: crash-scatter_nd-d1bd96
  area: tir
crash-meshgrid-cf0eda:
  cause: The converter expects one list of tensors, but fx records torch.meshgrid's tensors as separate
    arguments.
  place: relax/frontend/torch/base_fx_graph_translator.py, _meshgrid
  area: converter
crash-min-6fdf12:
  cause: The converter returns None for the indices of min and max along a dimension, and fails when they
    are used.
  place: relay/frontend/pytorch.py, min_max_common
crash-mod-c5ffca:
  cause: The legalisation of bfloat16 arithmetic has no case for mod, so a bfloat16 value is stored in
    a buffer that has become uint16.
  place: src/tirx/transform/unsupported_dtype_legalize.cc, ComputeLegalizer
  area: tir
  corner: true
crash-multiply-b4a80f:
  cause: The pass folds a scale into the convolution's weights without checking that their dtype is the
    same as out_dtype.
  place: src/relay/transforms/fold_scale_axis.cc, ConvBackwardTransform
crash-narrow-ad1fea:
  cause: The end is computed as start + length without wrapping a negative start, so a slice that reaches
    the last element ends at 0.
  place: relay/frontend/pytorch.py, narrow
crash-neg-9afe61:
  cause: einsum is marked injective although it reduces, so it fuses with the next operator and its reduction
    gets no GPU threads.
  place: src/relay/op/tensor/math.cc, registration of einsum
crash-negative-2dc992:
  cause: The zero pipeline replaces a symbolic extent by its constant value in a call but not in the kernel,
    so a second round of FuseTIR finds two buffer types for one value.
  place: src/relax/transform/fuse_tir.cc
  area: shapes
  corner: true
crash-negative-4e084b:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so call_tir rejects it as an argument.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
  same_root: crash-reshape-6bebe7
crash-negative-5b0c9e:
  cause: Subtracting the tensor k from the column index builds a separate stage that captures the index
    variable, which is left unbound after fusion.
  place: topi/transform.py, trilu
crash-negative-70255f:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so call_tir rejects it as an argument.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
  same_root: crash-reshape-6bebe7
crash-negative-acb801:
  cause: The pass reads the name of every callee as if it were an operator, so any call of a function
    in the module raises AttributeError.
  place: relax/transform/fast_math.py, FastMathCodeGenerator.visit_call_
  area: pass
crash-negative-bd3008:
  cause: With no axis, type inference multiplies the extents even when one is dynamic, giving a product
    with Any that the next operator cannot lower.
  place: src/relay/op/tensor/transform.cc, ScanopRel
crash-nll_loss-b85766:
  cause: The converter reads the number of classes from axis 1, which an unbatched input lacks.
  place: relay/frontend/pytorch.py, nll_loss
crash-nll_loss_backward-9ec143:
  cause: compute_inline substitutes an int32 index, read from the targets, for an int64 block variable
    without a cast, so a comparison gets operands of two dtypes.
  place: src/s_tir/schedule/primitive/compute_inline.cc, SetIndexSubstitution
  area: tir
crash-nonzero-c02fb5:
  cause: When match_cast is applied directly to a call, the pass takes the value's layout for unknown
    although its rank is known, and fails an internal check.
  place: src/relax/transform/convert_layout.cc, VisitBinding_(MatchCastNode)
  same_root: crash-nonzero-e625f7
  area: pass
crash-nonzero-e625f7:
  cause: When match_cast is applied directly to a call, the pass takes the value's layout for unknown
    although its rank is known, and fails an internal check.
  place: src/relax/transform/convert_layout.cc, VisitBinding_(MatchCastNode)
  area: pass
crash-not_equal-5d4704:
  cause: Code generation compares two booleans with a floating-point instruction, which LLVM's verifier
    rejects.
crash-not_equal-c6adc7:
  cause: Code generation compares two booleans with a floating-point instruction, which LLVM's verifier
    rejects.
  place: src/target/llvm/codegen_llvm.cc, the comparisons
  area: tir
  same_root: crash-not_equal-5d4704
crash-nth-8ceed8:
  cause: A lambda with free type variables but no captured values, as in the prelude's rev, is wrapped
    as a closure whose wrapper is never called.
  place: src/relay/backend/vm/lambda_lift.cc, LambdaLifter::DeviceAwareVisitExpr_(FunctionNode)
crash-numel-0c3661:
  cause: The converter returns numel as a constant tensor instead of an integer, so it cannot be an extent
    of reshape.
  place: relax/frontend/torch/fx_translator.py, _numel
  area: converter
crash-numel-a3cd71:
  cause: The converter returns numel as a constant tensor instead of an integer, so it cannot be an extent
    of reshape.
  place: relax/frontend/torch/fx_translator.py, _numel
  area: converter
  same_root: crash-numel-0c3661
crash-numel-bd7ea6:
  cause: The shape function of dynamic reshape reads the length of the input's shape tensor, which has
    no dimension when the input is a scalar.
  place: relay/op/dyn/_transform.py, _reshape_shape_func_input_data
crash-numel-fadfb9:
  cause: The converter returns numel as a constant tensor instead of an integer, so it cannot be an extent
    of reshape.
  place: relax/frontend/torch/fx_translator.py, _numel
  area: converter
  same_root: crash-numel-0c3661
crash-one_hot-7d7665:
  cause: Type inference counts any negative axis from the end, but legalisation passes it on unwrapped,
    and TOPI's one_hot knows only -1.
  place: relax/transform/legalize_ops/manipulate.py, _one_hot
  area: operator
crash-pad-0d4410:
  cause: For an unbatched input the converter returns its final squeeze without emitting it, so the next
    operator does not take it for a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _adaptive_avg_pool2d
  area: converter
  same_root: crash-adaptive_avg_pool1d-518af5
crash-pad-fb0f4a:
  cause: Replicate padding decomposes to a clamp with a symbolic bound, and the converter broadcasts that
    bound as if it were a tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
  area: shapes
crash-permute-39db49:
  cause: Layout inference turns each axis of permute_dims into a letter without wrapping a negative one,
    which gives an invalid layout.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutPermuteDims
  area: pass
  same_root: crash-permute-f2b73d
crash-permute-f2b73d:
  cause: Layout inference turns each axis of permute_dims into a letter without wrapping a negative one,
    which gives an invalid layout.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutPermuteDims
  area: pass
crash-permute_dims-cf3a18:
  cause: Layout inference turns each axis of permute_dims into a letter without wrapping a negative one,
    which gives an invalid layout.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutPermuteDims
  area: pass
  same_root: crash-permute-f2b73d
crash-pixel_shuffle-200602:
  cause: topi.nn does not import its pixel_shuffle module, so no call of the operator can be legalised.
  place: topi/nn/__init__.py
  area: operator
crash-pixel_shuffle-3bfe88:
  cause: topi.nn does not import its pixel_shuffle module, so no call of the operator can be legalised.
  place: topi/nn/__init__.py
  area: operator
  same_root: crash-pixel_shuffle-200602
crash-pixel_shuffle-9aed9e:
  cause: The converter unpacks exactly four dimensions, where PyTorch allows any number of batch dimensions,
    or none.
  place: relay/frontend/pytorch.py, pixel_shuffle
  same_root: crash-pixel_shuffle-b16a3b
crash-pixel_shuffle-ad9f57:
  cause: topi.nn does not import its pixel_shuffle module, so no call of the operator can be legalised.
  place: topi/nn/__init__.py
  same_root: crash-pixel_shuffle-200602
  area: operator
crash-pixel_shuffle-b16a3b:
  cause: The converter unpacks exactly four dimensions, where PyTorch allows any number of batch dimensions,
    or none.
  place: relay/frontend/pytorch.py, pixel_shuffle
crash-pixel_shuffle-c6eca6:
  cause: topi.nn does not import its pixel_shuffle module, so no call of the operator can be legalised.
  place: topi/nn/__init__.py
  area: operator
  same_root: crash-pixel_shuffle-200602
crash-pixel_shuffle-fff174:
  cause: topi.nn does not import its pixel_shuffle module, so no call of the operator can be legalised.
  place: topi/nn/__init__.py
  area: operator
  same_root: crash-pixel_shuffle-200602
crash-pow-54880e:
  cause: The converter maps pow of two integer tensors to Relax's power, which passes type inference but
    can be legalised only for floats.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map (pow.Tensor_Tensor)
  area: converter
  link: https://github.com/apache/tvm/issues/19550
crash-power-9d1ff9:
  cause: Type inference accepts bfloat16, but TIR's pow does not count it as a float and fails an internal
    check.
  place: src/tirx/op/op.cc, pow
  area: operator
  corner: true
crash-prelu-c45ed1:
  cause: TOPI's prelu reads the extents of the slope and the channel axis as constants, so a symbolic
    one fails.
  place: topi/nn/elemwise.py, prelu
  area: shapes
  corner: true
crash-quantize-3a6da1:
  cause: Legalisation makes the output dtype's maximum a constant of the data's dtype, and uint16's 65535
    is beyond float16.
  place: relax/transform/legalize_ops/qdq.py, clip_cast
  area: operator
  corner: true
crash-reciprocal-e88361:
  cause: The pass takes the in-place index from the operator's arguments, but legalisation folds a scalar
    constant into the kernel, so the index is one too high.
  place: src/relax/transform/dataflow_inplace.cc, CreateInplaceCall
  area: pass
  same_root: crash-add-b401b8
crash-relu-ed252a:
  cause: The converter takes every uint8 tensor for a quantised one, so relu demands quantisation parameters
    that a plain tensor lacks.
  place: relay/frontend/pytorch.py, is_quantized_tensor
crash-requantize-ef7839:
  cause: Floating-point requantize asks whether the current target has SSE4.1, but the debug executor
    legalises QNN operators with no current target.
  place: src/relay/qnn/op/requantize.cc, has_current_target_sse41_support
crash-reshape-03228b:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so a reshape of it fails type inference.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
  same_root: crash-reshape-6bebe7
crash-reshape-6bebe7:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so a reshape of it fails type inference.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  area: pass
  link: https://github.com/apache/tvm/issues/17406
crash-reshape-eae3c4:
  cause: arange's type inference rounds the length up by a formula that holds only for a positive step,
    so it infers 4 elements where there are 3, and the reshape copies that 4.
  place: src/relax/op/tensor/create.cc, the type inference of arange
  area: operator
crash-reshape_like-379f34:
  cause: Layout inference adds the inner block axis to a reduction over channels, even when the program
    was already blocked and reduced only the outer axis.
  place: src/relay/op/tensor/reduce.cc, ReduceInferCorrectLayout
crash-resize1d-738e9b:
  cause: The module calls ncw_pack_layout and ncw_xc_layout without importing them, so every blocked layout
    fails.
  place: topi/image/resize.py, resize1d
crash-resize2d-820d6c:
  cause: Code generation attaches dbg_declare to every Let value, and recent LLVM rejects that unless
    the value is a pointer or an integer.
  link: https://github.com/apache/tvm/issues/18585
  place: src/target/llvm/codegen_llvm.cc, CodeGenLLVM::AddDebugInformation
crash-rms_norm-caf50a:
  cause: When every axis is normalised, TOPI reads the sum of squares with no index, although it has one
    axis.
  place: topi/nn/rms_norm.py, rms_norm
  area: operator
crash-roll-6ac928:
  cause: The converter slices the shape with a negative dim without wrapping it, so for -1 the indices
    get too many axes.
  place: relay/frontend/pytorch.py, roll
crash-roll-7182f2:
  cause: The converter turns the rolled axis's extent into a Python integer, so a symbolic extent raises
    a TypeError that blames shift or dim.
  place: relax/frontend/torch/base_fx_graph_translator.py, _roll
  area: shapes
  corner: true
crash-rsub-15d5c5:
  cause: The converter makes a Python operand an int32 or float32 constant, whatever the tensor's dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _rsub
  same_root: crash-rsub-1754ca
  area: converter
crash-rsub-1754ca:
  cause: The converter makes a Python operand an int32 or float32 constant, whatever the tensor's dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _rsub
  area: converter
crash-rsub-a2c0db:
  cause: The converter makes a Python operand an int32 or float32 constant, whatever the tensor's dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _rsub
  area: converter
  same_root: crash-rsub-1754ca
crash-scatter-0487c5:
  cause: PyTorch allows a source larger than the index; the converter does not slice it, and Relax's scatter_elements
    needs equal shapes.
  place: relax/frontend/torch/base_fx_graph_translator.py, _scatter
crash-scatter-509351:
  cause: The converter runs type inference on a Python scalar value without wrapping it in a constant.
  place: relay/frontend/pytorch.py, scatter
crash-scatter-ca1e34:
  cause: The converter looks up the source as a graph node, even when it is a Python number.
  place: relax/frontend/torch/base_fx_graph_translator.py, _scatter
  area: converter
crash-scatter-fbc6a1:
  cause: The converter asserts that dim is not negative instead of wrapping it.
  place: relay/frontend/pytorch.py, scatter
  on_current_as: crash-scatter-0487c5
crash-scatter_add-178c81:
  cause: The converter asserts that dim is not negative instead of wrapping it.
  place: relay/frontend/pytorch.py, scatter_add
crash-scatter_nd-d1bd96:
  cause: The block of an extern operator declares no reads or writes, so cache_write puts the copy of
    the indices after the scatter, which then uses uninitialised ones.
  place: src/te/operation/create_primfunc.cc, GenerateStmtFromExternOp
  area: tir
crash-scatter_reduce-83081d:
  cause: The mean reduction divides with the / operator, which TVM refuses for integers.
  place: topi/scatter_elements.py, mean_func
crash-scatter_reduce-bb4676:
  cause: The converter asserts that dim is not negative instead of wrapping it.
  place: relay/frontend/pytorch.py, scatter_reduce
crash-shaped-120542:
  cause: With its shape in a variable, broadcast_to's type has no explicit extents, so LegalizeOps skips
    it, and unlike reshape it has no fallback in the VM.
  place: src/relax/transform/legalize_ops.cc, KnowAllShapeValues
  area: shapes
  corner: true
crash-shaped-2960af:
  cause: FuseOps orders groups by their tensors alone, so it puts a fused call that uses a symbolic extent
    before the match_cast that defines it.
  place: src/relax/transform/fuse_ops.cc, OperatorFusor
  area: shapes
  link: https://github.com/apache/tvm/issues/20195
crash-shaped-a2be65:
  cause: LowerRuntimeBuiltin gives the result of invoking a closure the type Any instead of its declared
    one, so shape_of rejects it.
  place: src/relax/backend/vm/lower_runtime_builtin.cc, InvokeClosure
  same_root: crash-reshape-6bebe7
  area: pass
crash-shaped-ddd0d7:
  cause: The pass makes a shape's variable a dataflow variable although a tensor's type refers to it,
    which is not well formed.
  place: src/relax/transform/convert_dataflow.cc, ConvertToDataflow
  area: pass
  corner: true
crash-shaped-f0f9ff:
  cause: FuseOps puts a fused call that uses a symbolic extent before the match_cast that defines it,
    so VMShapeLower finds the extent not yet computed.
  place: src/relax/transform/fuse_ops.cc, OperatorFusor
  area: shapes
  link: https://github.com/apache/tvm/issues/20195
  same_root: crash-shaped-2960af
crash-shaped-f185ab:
  cause: FuseOps puts a fused call that uses a symbolic extent before the match_cast that defines it,
    so VMShapeLower finds the extent not yet computed.
  place: src/relax/transform/fuse_ops.cc, OperatorFusor
  same_root: crash-shaped-2960af
  area: shapes
crash-sign-6a5d19:
  cause: TOPI's sign makes the constant -1 in the input's dtype, which fails for an unsigned one.
  place: topi/math.py, sign
  area: operator
  corner: true
crash-sinh-0220cf:
  cause: A float16 sinh reaches LLVM code generation unlowered, as the default rule names a C function
    only for float32 and float64.
  place: src/target/intrin_rule.h, FloatSuffix
  area: tir
  link: https://github.com/apache/tvm/issues/17487
crash-sinh-8db394:
  cause: The converter does not promote an integer input to float, and Relax's sinh takes only floats.
  place: relax/frontend/torch/base_fx_graph_translator.py, _unary_op
crash-sinh-98991f:
  cause: In a vectorised loop, a float32 sinh is neither scalarised nor lowered, and reaches LLVM code
    generation as an unknown intrinsic.
  area: tir
crash-slice_like-a66a88:
  cause: Layout inference loops over axes without checking that they were given, so the default of None
    is a null dereference.
  place: src/relay/op/tensor/transform.cc, SliceLikeInferCorrectLayout
crash-slice_scatter-0ab4bc:
  cause: An open start is exported as None when an end follows it, and the converter supplies the default
    only when the argument is absent.
  place: relax/frontend/torch/base_fx_graph_translator.py, _slice_scatter
  area: converter
  same_root: crash-slice_scatter-c58f71
crash-slice_scatter-42b407:
  cause: TOPI's slice_scatter reads the sliced axis's extent as a constant, so a symbolic one fails.
  place: topi/slice_scatter.py, slice_scatter
  area: shapes
  corner: true
crash-slice_scatter-c58f71:
  cause: An open end is exported as None when a step follows it, and the converter supplies the default
    only when the argument is absent.
  place: relax/frontend/torch/base_fx_graph_translator.py, _slice_scatter
  area: converter
crash-softmax-644f6a:
  cause: PyTorch allows dim 0 or -1 on a scalar; the converter passes it to Relax's softmax, which finds
    no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _softmax
crash-softmax-cb9ccf:
  cause: The converter never reads dtype, so an integer input reaches Relay's softmax without a cast.
  place: relay/frontend/pytorch.py, softmax
crash-split-cc1f09:
  cause: A split into one section has the type of a tensor, but its layout inference demands a tuple.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutSplit
  area: pass
  corner: true
  same_root: crash-chunk-d06ef5
crash-squeeze-06c969:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's squeeze, which
    finds no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _squeeze
  area: converter
  corner: true
crash-squeeze-3c3d86:
  cause: Squeezing the channel axis of a blocked NCHWc layout drops C but keeps c, leaving a layout that
    cannot be converted back.
  link: https://github.com/apache/tvm/issues/10528
  place: src/relay/op/tensor/transform.cc, SqueezeInferCorrectLayout
crash-squeeze-ec7af2:
  cause: PyTorch leaves a dimension alone if its size is not 1; the converter passes it to Relay's squeeze,
    which rejects it.
  place: relay/frontend/pytorch.py, squeeze
crash-stack-3d77f4:
  cause: Layout inference inserts stack's new axis into the layout's name without wrapping a negative
    axis, so the position is out of range.
  place: src/relax/op/tensor/manipulate.cc, InferLayoutStack
  area: pass
crash-stack-e460c2:
  cause: The converter does not promote the tensors to a common dtype, and Relax's concat needs one.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cat
  area: converter
crash-stack-e70bb1:
  cause: The converter does not promote the tensors to a common dtype, and Relax's stack needs one.
  place: relax/frontend/torch/base_fx_graph_translator.py, _stack
  area: converter
crash-strided_slice-75edf7:
  cause: Legalisation passes a negative axis on unwrapped, and TOPI's slice of a symbolic shape rejects
    it, although a static shape works.
  place: relax/transform/legalize_ops/index.py, _strided_slice
  area: shapes
crash-sum-4783db:
  cause: With exclude, layout inference keeps the inner block axis c although the channel axis C is reduced
    away, which gives an invalid layout.
  place: src/relay/op/tensor/reduce.cc, ReduceInferCorrectLayout
crash-sum-78e208:
  cause: With exclude, layout inference keeps the inner block axis at its full size although the channels
    are reduced to one.
  place: src/relay/op/tensor/reduce.cc, ReduceInferCorrectLayout
  same_root: crash-sum-4783db
crash-sum-bcd6d7:
  cause: rfactor assumes that every other block lies under a loop that it skips, so cache_write's copy
    of a scalar, which has no loops, fails an internal check.
  place: src/s_tir/schedule/primitive/reduction.cc, BlockReplacer::VisitStmt_(BlockRealizeNode)
  area: tir
  same_root: crash-mean-5ae344
crash-sum-bf197e:
  cause: PyTorch allows dim 0 or -1 on a scalar, and the converter passes it to Relax's sum, which finds
    no such axis.
  place: relax/frontend/torch/base_fx_graph_translator.py, _sum
  area: converter
  corner: true
crash-swapaxes-39d54b:
  cause: PyTorch allows axis 0 or -1 on a scalar; the converter uses it to index an empty list of axes.
  place: relay/frontend/pytorch.py, transpose
crash-take-7575e0:
  cause: With batch_dims, the check that the batch extents match reads a dynamic extent as a constant,
    and compares a meaningless number.
  place: include/tvm/topi/transform.h, take
crash-take-857235:
  cause: With batch_dims, take computes the wrong indices into its data in the fast and wrap modes; only
    clip handles batch dimensions.
  place: include/tvm/topi/transform.h, take
  same_root: crash-take-cb6b32
crash-take-cb6b32:
  cause: With batch_dims, take reads its data with too few indices in the fast and wrap modes; only clip
    handles batch dimensions.
  place: include/tvm/topi/transform.h, take
crash-take-cdb458:
  cause: With batch_dims, take computes the wrong indices into its data in the fast and wrap modes; only
    clip handles batch dimensions.
  place: include/tvm/topi/transform.h, take
  same_root: crash-take-cb6b32
crash-take-d7dfde:
  cause: torch.take indexes the flattened tensor, but the converter does not flatten it, and Relax's take
    with no axis needs a vector.
  place: relax/frontend/torch/base_fx_graph_translator.py, _take
  area: converter
  same_root: crash-take-f6293c
crash-take-eb95b6:
  cause: In the mode nan, take with an axis puts the NaN in the index instead of the result, so the index
    is a float and every such call fails an internal check.
  place: include/tvm/topi/transform.h, take
  area: operator
crash-take-f6293c:
  cause: torch.take indexes the flattened tensor, but the converter does not flatten it, and Relax's take
    with no axis needs a vector.
  place: relax/frontend/torch/base_fx_graph_translator.py, _take
  area: converter
crash-take-fa837b:
  cause: torch.take indexes the flattened tensor, but the converter does not flatten it, and Relax's take
    with no axis needs a vector.
  place: relax/frontend/torch/base_fx_graph_translator.py, _take
  area: converter
  same_root: crash-take-f6293c
crash-tan-e44e2b:
  cause: The converter does not promote an integer input to float, and Relax's tan takes only floats.
  place: relax/frontend/torch/base_fx_graph_translator.py, _unary_op
  area: converter
  same_root: crash-sinh-8db394
crash-tensor_split-09c64e:
  cause: For an uneven split the converter multiplies the running split point instead of adding to it,
    so the points grow until they overflow int32.
  place: relay/frontend/pytorch.py, tensor_split
  same_root: crash-tensor_split-acfe8e
crash-tensor_split-acfe8e:
  cause: For an uneven split the converter multiplies the running split point instead of adding to it,
    so the points pass the end of the axis.
  place: relay/frontend/pytorch.py, tensor_split
crash-topk-763344:
  cause: topk's layout inference always reports two outputs, even when ret_type asks for only the values
    or only the indices.
  place: src/relay/op/algorithm/topk.cc, TopKInferCorrectLayout
crash-topk-e4a19b:
  cause: topk adopts a blocked layout even when its own axis is the one split, so it selects k blocks
    of channels instead of k channels.
  place: src/relay/op/algorithm/topk.cc, TopKInferCorrectLayout
crash-transpose-1cc2f6:
  cause: The pass turns the transpose into a reshape, which reads an extent of 0 as a copy of the input's
    extent.
  place: src/relax/transform/rewrite_dataflow_reshape.cc, DataflowReshapeRewriter
crash-tuple-459a9a:
  cause: FuseOps groups the reads of a nested tuple's fields into a primitive function with no kernel,
    and FuseTIR fails an internal check on it.
  place: src/relax/transform/fuse_ops.cc, GraphCreator::VisitTupleGetItem
  area: pass
  link: https://github.com/apache/tvm/issues/20194
crash-tuple-5a2feb:
  cause: The memory planner flattens nested tuples but takes one storage token for a field, even when
    that field is itself a tuple.
  place: src/relay/backend/graph_plan_memory.cc, StorageAllocaBaseVisitor::VisitExpr_(TupleGetItemNode)
crash-tuple-fa5230:
  cause: For a field of a tuple written in place, FuseOps passes that field into the group that computes
    it, which leaves an unbound variable and a function whose kernel is dead.
  place: src/relax/transform/fuse_ops.cc, FunctionCreator
  area: pass
  corner: true
crash-unique-24eef3:
  cause: The runtime function takes numpy.unique's inverse to be flat, as type inference does, but NumPy
    2 gives it the input's shape.
  place: relax/op/set.py, numpy_unique
  area: operator
crash-upsampling3d-2b0366:
  cause: Layout inference, shared with the 2D operator, returns three input layouts, but dynamic upsampling3d
    has four inputs.
  place: src/relay/op/dyn/nn/upsampling.h, UpsamplingInferCorrectLayout
crash-var_mean-783dc7:
  cause: A tuple and the read of its field are fused into a function with no operator, which is marked
    non-primitive and never lowered.
  place: src/relay/transforms/fuse_ops.cc, FuseMutator::MakeNewFunction
crash-var_mean-f83098:
  cause: var_mean squeezes its mean, and squeezing a blocked layout drops C but keeps c, leaving a layout
    that cannot be converted back.
  link: https://github.com/apache/tvm/issues/10528
  place: src/relay/op/tensor/transform.cc, SqueezeInferCorrectLayout
  same_root: crash-squeeze-3c3d86
crash-where-5779d6:
  cause: The converter does not promote the two branches to a common dtype, and Relax's where needs one.
  place: relax/frontend/torch/base_fx_graph_translator.py, _where
  area: converter
crash-where-b2926a:
  cause: The converter looks up both branches as graph nodes, even when one is a Python number.
  place: relax/frontend/torch/base_fx_graph_translator.py, _where
  area: converter
nondeterministic-argsort-5e7e1d:
  cause: An argsort of bfloat16 compiles, although the runtime's argsort has no such dtype, and returns
    an arbitrary order.
  area: operator
  corner: true
  same_root: nondeterministic-sort-a6ad55
nondeterministic-getitem-0eaaf5:
  cause: A negative index is passed to take in its fast mode, which does not wrap it and reads outside
    the data.
  place: relax/frontend/torch/exported_program_translator.py, _select
  area: converter
  same_root: nondeterministic-select-19856d
nondeterministic-layer_norm-b6e1d4:
  cause: Layout inference renumbers layer_norm's axes but leaves gamma and beta as they were, so when
    the new layout reverses two axes they are read transposed and out of bounds.
  place: src/relax/op/nn/nn.cc, InferLayoutLayerNorm
  area: pass
nondeterministic-linear-f9f8b7:
  cause: FoldConstant, in the zero pipeline, turns the argument that call_tir_inplace overwrites into
    a constant of the module, and nothing copies it, so each run changes it.
  place: src/relax/transform/fold_constant.cc
  same_root: nondeterministic-roll-f3d3c9
  area: pass
  corner: true
nondeterministic-median-e166da:
  cause: median is built on the runtime's argsort, which has no bfloat16, yet the call compiles and picks
    an arbitrary element.
  same_root: nondeterministic-sort-a6ad55
  area: operator
  corner: true
nondeterministic-median-f46f85:
  cause: median is built on the runtime's argsort, which has no bfloat16, yet the call compiles and picks
    an arbitrary element.
  area: operator
  corner: true
  same_root: nondeterministic-sort-a6ad55
nondeterministic-reshape-a57f8d:
  cause: reverse_compute_at gives the reshape a region that covers only 8 of the 16 columns in each iteration,
    so part of the output is never written.
  place: src/s_tir/schedule/primitive/compute_at.cc
  area: tir
nondeterministic-roll-f3d3c9:
  cause: The pass takes arange's result for a fresh tensor and adds to it in place, but legalisation then
    makes it a constant of the module, which each run overwrites.
  place: src/relax/transform/dataflow_inplace.cc, AliasAnalyzer::GetAliasSet
  area: pass
nondeterministic-select-19856d:
  cause: A negative index is passed to take in its fast mode, which does not wrap it and reads outside
    the data.
  place: relax/frontend/torch/exported_program_translator.py, _select
nondeterministic-sort-a6ad55:
  cause: A sort of bfloat16 compiles, although the runtime's sort has no such dtype, and returns arbitrary
    values.
  area: operator
  corner: true
undefined-cast-c1b137:
  cause: Casting a float outside the range of int8 is undefined, so the executors may differ.
undefined-left_shift-9e1ee4:
  cause: A shift by a negative amount is undefined, so the executors may differ.
  link: https://github.com/apache/tvm/pull/5115
undefined-less-b2c0c8:
  cause: Negating the lowest int32 overflows, which TVM leaves undefined, so the executors may differ.
  link: https://github.com/apache/tvm/issues/12383
undefined-right_shift-8da7d6:
  cause: A shift by a negative amount is undefined, so the executors may differ.
  link: https://github.com/apache/tvm/pull/5115
wrong-result-ArgMin-229c57:
  cause: The reduction starts from index -1 and the dtype's highest finite value, so it returns -1 when
    no element is below that.
  place: include/tvm/topi/reduction.h, argmin's reducer
  area: operator
  corner: true
  same_root: wrong-result-argmax-bb8963
wrong-result-BatchNormalization-906915:
  cause: TOPI's momentum weighs the batch's statistics, although Relax's documentation and ONNX have it
    weigh the running ones.
  place: topi/nn/batch_norm.py, batch_norm
  area: operator
  same_root: wrong-result-batch_norm-4b72bf
wrong-result-Gemm-6c3347:
  cause: With a dynamic number of weight rows, dense packs them in blocks chosen for 16 rows and rounds
    the number of blocks down, so the remaining rows are read from uninitialised memory.
  place: topi/x86/dense.py, dense_pack
  area: shapes
  link: https://github.com/apache/tvm/issues/8441
wrong-result-IsInf-4307de:
  cause: The converter never reads detect_positive or detect_negative.
  place: relax/frontend/onnx/onnx_frontend.py, IsInf._impl_v10
  area: converter
wrong-result-LSTM-263446:
  cause: The converter never reads clip.
  place: relay/frontend/onnx.py, LSTM._impl_common
  area: converter
wrong-result-LogSoftmax-72bd9d:
  cause: The converter takes the logarithm of softmax, so a probability that underflows loses its precision
    or gives -inf.
  place: relay/frontend/onnx.py, LogSoftmax.run_calculation
  area: converter
wrong-result-LpPool-3a88e8:
  cause: VectorizeLoop does not widen a buffer allocated inside the vectorised loop, so all lanes share
    its one element and get the last lane's value.
  place: src/tirx/transform/vectorize_loop.cc
  area: tir
  same_root: wrong-result-selu-95cb1d
wrong-result-MaxPool-088291:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-MaxRoiPool-b6354d:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-ReduceSumSquare-e88e32:
  cause: With noop_with_empty_axes and no axes the converter returns the input unsquared; ONNX 1.18's
    prose says so too, but its function body, both references and the corrected specification square it.
  place: relax/frontend/onnx/onnx_frontend.py, ReduceSumSquare._impl_v18
  area: converter
  corner: true
wrong-result-Resize-604c0e:
  cause: The converter uses scales only for the output size, so coordinates follow the ratio of the rounded
    sizes instead of the given scale.
  place: relax/frontend/onnx/onnx_frontend.py, Resize._impl_v18
  area: converter
  link: https://github.com/apache/tvm/issues/19570
wrong-result-RoiAlign-4c06da:
  cause: For half_pixel the converter subtracts 0.5 from the boxes before they are multiplied by spatial_scale,
    where ONNX subtracts it afterwards.
  place: relax/frontend/onnx/onnx_frontend.py, RoiAlign._impl
  area: converter
wrong-result-ScatterElements-33689a:
  cause: TOPI flattens the other axes with the indices' extents and uses that offset in the data, so indices
    smaller than the data, which ONNX allows, update the wrong element.
  place: topi/scatter_elements.py, scatter_elements (gen_ir)
  area: operator
  link: https://github.com/apache/tvm/issues/20182
  same_root: wrong-result-scatter_elements-04ec14
wrong-result-adaptive_avg_pool2d-6c39bf:
  cause: VectorizeLoop does not widen the sum's buffer, which is allocated inside the vectorised loop,
    and scalarises its writer and reader as two loops, so all lanes read the last sum.
  place: src/tirx/transform/vectorize_loop.cc
  same_root: wrong-result-selu-95cb1d
  area: tir
wrong-result-add-00f3f1:
  cause: The converter promotes by dtype alone, where PyTorch does not let a tensor of rank 0 widen one
    of higher rank in the same category.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
  area: converter
  corner: true
  link: https://github.com/apache/tvm/pull/20405
wrong-result-add-3b93f4:
  cause: Without decomposition, an in-place update of a slice rebinds only the slice's node, so the write
    never reaches the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  area: converter
  corner: true
  same_root: wrong-result-iadd-3454a4
wrong-result-add-40e5f7:
  cause: The converter reads two inputs and never looks at alpha.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
  area: converter
  same_root: wrong-result-add-c63f11
wrong-result-add-6cfc57:
  cause: The converter casts a Python operand to the tensor's dtype, where PyTorch promotes the tensor,
    here from int64 to float32.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
  area: converter
  link: https://github.com/apache/tvm/pull/20372
  same_root: wrong-result-add-ac93d6
wrong-result-add-85a78b:
  cause: Without decomposition, an in-place update of a slice rebinds only the slice's node, so the write
    never reaches the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  area: converter
  corner: true
  same_root: wrong-result-iadd-3454a4
wrong-result-add-892e16:
  cause: PyTorch adds booleans as a logical or; the converter emits Relay's add, for which true plus true
    is false.
  place: relay/frontend/pytorch.py, add
wrong-result-add-8b2b78:
  cause: DataflowUseInplaceCalls overwrites the result of an astype to the same dtype, which RewriteDataflowReshape
    later turns into a view, so the write reaches the astype's input.
  place: src/relax/transform/dataflow_inplace.cc, AliasAnalyzer::GetAliasSet
  area: pass
wrong-result-add-a3d536:
  cause: The converter reads two inputs and never looks at alpha.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
  area: converter
  same_root: wrong-result-add-c63f11
wrong-result-add-a8f814:
  cause: DataflowUseInplaceCalls overwrites the input of an astype to the same dtype, which RewriteDataflowReshape
    later turns into a view, so the write reaches the astype's result.
  place: src/relax/transform/dataflow_inplace.cc, AliasAnalyzer::GetAliasSet
  area: pass
  same_root: wrong-result-add-8b2b78
wrong-result-add-ac93d6:
  cause: The converter casts a Python operand to the tensor's dtype, where PyTorch promotes the tensor,
    here from bool to int64.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
  area: converter
  link: https://github.com/apache/tvm/pull/20372
wrong-result-add-c63f11:
  cause: The converter reads two inputs and never looks at alpha.
  place: relax/frontend/torch/base_fx_graph_translator.py, _binary_op
wrong-result-add-e2f559:
  cause: The converter reads two inputs and never looks at alpha.
  place: relay/frontend/pytorch.py, make_elemwise
  on_current_as: wrong-result-add-c63f11
wrong-result-add-fd5f14:
  cause: The simplifier turns max(y + 2, x) - 2 into max(y, x - 2), which overflows int64 where the original
    does not.
  place: src/arith/rewrite_simplify.cc, RewriteSimplifier::Impl::VisitExpr_(AddNode)
wrong-result-all-c30432:
  cause: The converter always gives bool, where PyTorch documents a uint8 result for a uint8 input.
  place: relay/frontend/pytorch.py, all_any_common
wrong-result-and-2082c6:
  cause: The & operator is mapped to logical_and, so integers are cast to bool instead of combined bit
    by bit.
  place: relay/frontend/pytorch.py, create_convert_map
wrong-result-any-e2863e:
  cause: For an input that is not bool, the converter returns its maximum in the input's dtype instead
    of testing for non-zero.
  link: https://github.com/apache/tvm/pull/20376
  place: relax/frontend/torch/base_fx_graph_translator.py, _any
wrong-result-argmax-752793:
  cause: The reduction starts from index -1 and the lowest finite value, and keeps the smaller index on
    a tie, so it returns -1.
  place: include/tvm/topi/reduction.h, argmax's reducer
  on_current_as: wrong-result-argmax-bb8963
wrong-result-argmax-b224be:
  cause: Relay's argmax gives int32 indices, and the converter does not cast them to PyTorch's int64.
  place: relay/frontend/pytorch.py, make_reduce
wrong-result-argmax-bb8963:
  cause: The reduction starts from index -1 and the dtype's lowest finite value, so it returns -1 when
    no element is above that.
  place: include/tvm/topi/reduction.h, argmax's reducer
  area: operator
  corner: true
wrong-result-argmin-d1d008:
  cause: The reduction starts from index -1 and the dtype's highest finite value, so it returns -1 when
    no element is below that.
  place: include/tvm/topi/reduction.h, argmin's reducer
  area: operator
  corner: true
  same_root: wrong-result-argmax-bb8963
wrong-result-argmin-da02fe:
  cause: The reduction starts from index -1 and the dtype's highest finite value, so it returns -1 when
    no element is below that.
  place: include/tvm/topi/reduction.h, argmin's reducer
  same_root: wrong-result-argmax-bb8963
  area: operator
  corner: true
wrong-result-argmin-fcbc93:
  cause: The reduction starts from index -1 and the dtype's highest finite value, so it returns -1 when
    no element is below that.
  place: include/tvm/topi/reduction.h, argmin's reducer
  area: operator
  corner: true
  same_root: wrong-result-argmax-bb8963
wrong-result-argsort-5e7e1d:
  cause: An argsort of bfloat16 compiles, although the runtime's argsort has no such dtype, and returns
    an arbitrary order.
  area: operator
  corner: true
  place: topi/sort.py, argsort
  same_root: nondeterministic-sort-a6ad55
wrong-result-attention-7839f0:
  cause: Legalisation multiplies by scale as a float32 constant, so the float16 result comes out as float32.
  place: relax/transform/legalize_ops/nn.py, _te_attention
  area: operator
wrong-result-avg_pool2d-00f2df:
  cause: The converter never reads divisor_override.
  link: https://github.com/apache/tvm/issues/14795
  place: relay/frontend/pytorch.py, make_avg_pool
  on_current_as: wrong-result-avg_pool2d-c7312b
wrong-result-avg_pool2d-0aafa2:
  cause: With ceil_mode Relay keeps a last window that starts beyond the input, which PyTorch drops.
  link: https://github.com/apache/tvm/issues/14998
  place: src/relay/op/nn/pooling_common.h, calculate_pool_dimension
  same_root: wrong-result-avg_pool3d-ca293d
wrong-result-avg_pool2d-1e4709:
  cause: The converter never reads divisor_override.
  place: relax/frontend/torch/base_fx_graph_translator.py, _avg_pool2d
  area: converter
  same_root: wrong-result-avg_pool2d-c7312b
wrong-result-avg_pool2d-8fa040:
  cause: With ceil_mode Relay keeps a last window that starts beyond the input, which PyTorch drops.
  link: https://github.com/apache/tvm/issues/14998
  place: src/relay/op/nn/pooling_common.h, calculate_pool_dimension
  same_root: wrong-result-avg_pool3d-ca293d
wrong-result-avg_pool2d-c7312b:
  cause: The converter never reads divisor_override.
  place: relax/frontend/torch/base_fx_graph_translator.py, _avg_pool2d
wrong-result-avg_pool3d-ca293d:
  cause: With ceil_mode Relay keeps a last window that starts beyond the input, which PyTorch drops.
  link: https://github.com/apache/tvm/issues/14998
  place: src/relay/op/nn/pooling_common.h, calculate_pool_dimension
wrong-result-batch_norm-2ea03f:
  cause: Without decomposition, aten.batch_norm falls into the branch that sets training, so the batch's
    statistics are used instead of the running ones.
  place: relax/frontend/torch/exported_program_translator.py, _batch_norm
  area: converter
wrong-result-batch_norm-4133c7:
  cause: The pass never reads center or scale, so it always folds gamma and beta into the convolution.
  place: relax/transform/fold_batch_norm_to_conv2d_for_inference.py, FoldBatchnormToConv2D.transform_function
  area: pass
wrong-result-batch_norm-4b72bf:
  cause: momentum weighs the batch's statistics, although Relax documents that it weighs the moving ones.
    The fix may be to the documentation.
  place: topi/nn/batch_norm.py, batch_norm
  area: operator
  corner: true
wrong-result-batch_norm-64eb51:
  cause: The fx converter leaves Relax's batch_norm at its default of training, so a BatchNorm2d in eval
    mode uses the batch's statistics instead of the running ones.
  place: relax/frontend/torch/fx_translator.py, _batch_norm_2d_module
  area: converter
wrong-result-batch_norm-c64c17:
  cause: epsilon is added to the variance without a cast to the data's dtype, and the float16 result comes
    out as float32.
  place: topi/nn/batch_norm.py, batch_norm
wrong-result-batch_norm-fbe218:
  cause: epsilon is added to the variance as a float32 constant, so the float16 result comes out as float32.
  place: topi/nn/batch_norm.py, batch_norm
  area: operator
  same_root: wrong-result-batch_norm-c64c17
wrong-result-bitwise_and-ad869d:
  cause: The converter casts every integer input to int32.
  place: relay/frontend/pytorch.py, bitwise_and
wrong-result-bitwise_not-434666:
  cause: The converter casts every integer input to int32.
  place: relay/frontend/pytorch.py, bitwise_not
wrong-result-cast-3a04f4:
  cause: A cast after clip is dropped whenever the clip's range fits its dtype, even from float to integer,
    so the truncation is lost.
  place: src/relay/transforms/simplify_expr.cc, SimplifyClipAndConsecutiveCast::Callback
wrong-result-cast-d0a13c:
  cause: A cast from signed to unsigned of at least the same width counts as widening and is dropped,
    so negative values no longer wrap.
  place: src/relay/transforms/simplify_expr.cc, SimplifyConsecutiveCast::IsWidenCast
wrong-result-cast-dff7aa:
  cause: TVM's double-to-half helper returns an integer, but LLVM 15 and later on x86 expect the result
    in a floating-point register.
  place: src/runtime/builtin_fp16.cc, __truncdfhf2
wrong-result-celu-08ac9f:
  cause: The converter computes exp(x) / alpha where the formula has exp(x / alpha).
  place: relax/frontend/torch/base_fx_graph_translator.py, _celu
  area: converter
wrong-result-celu-15c419:
  cause: 'The converter''s formula is wrong for any alpha but 1: it computes exp(x) / alpha for exp(x
    / alpha), and multiplies by alpha outside the minimum.'
  place: relax/frontend/torch/base_fx_graph_translator.py, _celu
  area: converter
  same_root: wrong-result-celu-08ac9f
wrong-result-celu-699626:
  cause: The converter multiplies by alpha outside the minimum instead of inside it, which is wrong for
    a negative alpha.
  place: relay/frontend/pytorch.py, celu
wrong-result-celu-b70f86:
  cause: 'The converter''s formula is wrong for any alpha but 1: it computes exp(x) / alpha for exp(x
    / alpha), and multiplies by alpha outside the minimum.'
  place: relax/frontend/torch/base_fx_graph_translator.py, _celu
  area: converter
  same_root: wrong-result-celu-08ac9f
wrong-result-chunk-8dd702:
  cause: For an uneven split the chunk size is size // (chunks - 1), not the ceiling of size / chunks,
    so sizes are wrong.
  place: relay/frontend/pytorch.py, chunk
  same_root: crash-chunk-8b3c95
wrong-result-clamp-0d1471:
  cause: When min is above max PyTorch documents that the result is max, but the converter emits Relax's
    clip, which applies min last.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp
  area: converter
  corner: true
wrong-result-clamp-0d4893:
  cause: The converter keeps an integer tensor's dtype, where PyTorch promotes it to float if a bound
    is a float.
  place: relay/frontend/pytorch.py, clamp_common
wrong-result-clamp-4555a0:
  cause: A missing upper bound becomes int64's maximum, which clip holds as a double; that rounds up to
    2**63 and overflows when converted back.
  place: relay/frontend/pytorch.py, clamp_common
wrong-result-clamp_max-a253bb:
  cause: The converter looks for the bound at clamp's position, the third argument, so clamp_max's second
    argument is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _clamp_max
  area: converter
wrong-result-clip-d47d46:
  cause: The bound analysis ignores that casts wrap, so it takes a uint32 cast to int32 for non-negative
    and clip's lower bound is dropped.
  place: src/arith/const_int_bound.cc, ConstIntBoundAnalyzer::Impl::VisitExpr_(CastNode)
wrong-result-conv1d-5c7c9a:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv1d
  area: converter
wrong-result-conv2d-1c944b:
  cause: Without VNNI the int8 dot product uses pmaddubsw, which saturates each sum of two products to
    int16, although the result is declared int32.
  place: topi/x86/tensor_intrin.py, dot_16x1x16_uint8_int8_int32_skylake
wrong-result-conv2d-4cf808:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv2d
  area: converter
wrong-result-conv3d-4e830c:
  cause: The converter fixes the result's dtype at float32, whatever the inputs are.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv3d_impl
  area: converter
wrong-result-conv3d-5a767f:
  cause: TOPI takes the kernel's spatial axes in the order of its layout and not by name, so with IDOWH
    it swaps height and width.
  place: topi/nn/conv2d.py, conv
  same_root: wrong-result-conv3d-e1e9cc
  area: operator
  corner: true
wrong-result-conv3d-e1e9cc:
  cause: TOPI takes the data's spatial axes in the order of its layout and not by name, so with NCWDH
    the padding goes to the wrong axis.
  place: topi/nn/conv2d.py, conv
  area: operator
  corner: true
wrong-result-conv_transpose1d-f00c54:
  cause: The converter reads its options only by position, but fx records them as keywords, so groups
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv_transpose1d
  area: converter
wrong-result-conv_transpose2d-017261:
  cause: The converter reads its options only by position, but fx records them as keywords, so dilation
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv_transpose2d
  area: converter
wrong-result-conv_transpose2d-846dca:
  cause: The converter reads its options only by position, but fx records them as keywords, so groups
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _conv_transpose2d
  area: converter
  same_root: wrong-result-conv_transpose2d-017261
wrong-result-cross_entropy-220628:
  cause: The converter takes log_softmax over the last axis instead of the class axis, which is wrong
    for inputs of more than two dimensions.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cross_entropy_loss
  area: converter
wrong-result-cross_entropy-2f6074:
  cause: The converter takes log_softmax over the last axis instead of the class axis, which is wrong
    for inputs of more than two dimensions.
  place: relay/frontend/pytorch.py, cross_entropy_loss_with_logits
wrong-result-cross_entropy-7b8d5b:
  cause: With class indices as targets the converter returns before it checks label_smoothing, and so
    ignores it.
  place: relay/frontend/pytorch.py, cross_entropy_loss_with_logits
wrong-result-cross_entropy-b5e651:
  cause: The converter looks for reduction among the keywords, but the export passes it by position, so
    the mean is always taken.
  place: relax/frontend/torch/exported_program_translator.py, _cross_entropy_default
  area: converter
wrong-result-cumprod-ef9385:
  cause: With no dtype the converter keeps the input's integer type, where PyTorch accumulates in int64.
  place: relax/frontend/torch/base_fx_graph_translator.py, _cumprod
  area: converter
  link: https://github.com/apache/tvm/pull/20374
wrong-result-cumsum-b16e15:
  cause: With no dtype the converter keeps the input's integer type, where PyTorch accumulates in int64.
  place: relay/frontend/pytorch.py, cumsum
wrong-result-dense-33991a:
  cause: To fold batch_norm's scale into dense's weights, the pass divides the shift by that scale, with
    no check for zero.
  place: src/relay/transforms/fold_scale_axis.cc, AddSubForwardRewrite
  same_root: wrong-result-linear-2a9d6c
wrong-result-dequantize-76e4a7:
  cause: Legalisation casts the data to int32 but not the zero point, so with a uint32 zero point the
    difference is unsigned and a negative one wraps.
  place: relax/transform/legalize_ops/qdq.py, _dequantize
  area: operator
  corner: true
wrong-result-div-20b429:
  cause: The converter reads two inputs and never looks at rounding_mode.
  place: relay/frontend/pytorch.py, make_elemwise
wrong-result-einsum-8444bd:
  cause: After a split by more than the loop's extent, rfactor keeps the predicate on the partial sums
    and their initialisation, but the final sum reads all of them, including one never written.
  place: src/s_tir/schedule/primitive/reduction.cc, RFactor
  area: tir
wrong-result-elu-30f1ea:
  cause: For an nn.ELU layer the converter looks for alpha in the call and not on the module, so it always
    takes the default.
  place: relax/frontend/torch/base_fx_graph_translator.py, _elu
  area: converter
wrong-result-embedding-92dc16:
  cause: VectorizeLoop does not widen cache_write's buffer, which is allocated inside the vectorised loop,
    so all lanes share its one element.
  place: src/tirx/transform/vectorize_loop.cc
  same_root: wrong-result-selu-95cb1d
  area: tir
wrong-result-expand_dims-1847a7:
  cause: The shape function does not wrap a negative axis, so it inserts no axis of size 1 and repeats
    an extent instead.
  place: relay/op/dyn/_transform.py, _expand_dims_shape_func_input_data
wrong-result-eye_like-dcdb70:
  cause: Legalisation takes eye_like's dtype from its input and never reads the attribute.
  place: relax/transform/legalize_ops/create.py, _eye
  area: operator
wrong-result-floor_divide-72734a:
  cause: Lowering adds an offset to make the numerator non-negative, and the offset overflows int32 when
    the numerator's lower bound is near the minimum.
  link: https://github.com/apache/tvm/issues/18684
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorDivNode)
  same_root: wrong-result-floor_divide-84c352
wrong-result-floor_divide-84c352:
  cause: Lowering adds an offset to make the numerator non-negative, and the offset overflows int32 when
    the numerator's lower bound is near the minimum.
  link: https://github.com/apache/tvm/issues/18684
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorDivNode)
wrong-result-floor_divide-dbfca3:
  cause: Lowering adds an offset to make the numerator non-negative, and the offset overflows int32 when
    the numerator's lower bound is near the minimum.
  link: https://github.com/apache/tvm/issues/18684
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorDivNode)
  same_root: wrong-result-floor_divide-84c352
wrong-result-full-4e19f0:
  cause: With no dtype the converter uses the default float type, where PyTorch infers the dtype from
    the fill value.
  place: relay/frontend/pytorch.py, full
wrong-result-gelu-943f84:
  cause: For an nn.GELU layer the converter looks for approximate in the call and not on the module, so
    it always takes the default.
  place: relax/frontend/torch/base_fx_graph_translator.py, _gelu
  area: converter
wrong-result-gelu-a021e8:
  cause: On x86, erf of every dtype but float32 is computed in float32, so float64 silently loses precision.
  place: topi/x86/math_alter_op.py, the legalisation of erf
wrong-result-gelu-f4b13c:
  cause: The converter never reads approximate, and always uses the erf formula.
  place: relay/frontend/pytorch.py, gelu
wrong-result-getitem-310806:
  cause: For a single integer index into a tensor, the converter returns the whole tensor.
  place: relax/frontend/torch/base_fx_graph_translator.py, _getitem
  area: converter
wrong-result-getitem-701efd:
  cause: Negative indices in a tensor are passed to adv_index, which does not wrap them and reads outside
    the data.
  place: relay/frontend/pytorch.py, index
wrong-result-getitem-9ecf5b:
  cause: A negative integer index is exported as select and passed to take in its fast mode, which does
    not wrap it.
  place: relax/frontend/torch/exported_program_translator.py, _select
  same_root: nondeterministic-select-19856d
wrong-result-getitem-e10cea:
  cause: A single index tensor is passed to take in its fast mode, which does not wrap a negative index
    and reads outside the data.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_tensor
  area: converter
  same_root: wrong-result-getitem-e658b7
wrong-result-getitem-e658b7:
  cause: A single index tensor is passed to take in its fast mode, which does not wrap a negative index
    and reads outside the data.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_tensor
  area: converter
wrong-result-greater_equal-2bc002:
  cause: The simplifier turns x >= 0 - y into 0 <= x + y, which overflows int32 where the original does
    not.
  place: src/arith/rewrite_simplify.cc, RewriteSimplifier::Impl::ApplyRewriteRules(LT)
  same_root: wrong-result-less-d6904c
wrong-result-grid_sample-d77b6b:
  cause: The converter passes PyTorch's (N, H, W, 2) grid unpermuted, while TOPI reads it as (N, 2, H,
    W).
  place: relax/frontend/torch/exported_program_translator.py, _grid_sampler_2d
wrong-result-group_norm-2525f7:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_group_norm
  area: operator
  same_root: wrong-result-group_norm-e77802
wrong-result-group_norm-84411f:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_group_norm
  area: operator
  same_root: wrong-result-group_norm-e77802
wrong-result-group_norm-e77802:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_group_norm
wrong-result-gru-115857:
  cause: The final states of a bidirectional GRU are stacked by direction and again by layer, where PyTorch
    puts both on one axis.
  place: relay/frontend/pytorch.py, gru_layers
wrong-result-hardswish-56e2fb:
  cause: The fx converter never reads inplace, so later uses of the input see its value from before the
    hardswish.
  place: relax/frontend/torch/base_fx_graph_translator.py, _hardswish
  area: converter
  corner: true
wrong-result-hardtanh-21905d:
  cause: For an nn.Hardtanh layer the converter looks for min_val and max_val in the call and not on the
    module, so it always takes the default.
  place: relax/frontend/torch/base_fx_graph_translator.py, _hardtanh
  area: converter
wrong-result-hardtanh-cde927:
  cause: For an nn.Hardtanh layer the converter looks for min_val and max_val in the call and not on the
    module, so it always takes the default.
  place: relax/frontend/torch/base_fx_graph_translator.py, _hardtanh
  area: converter
  same_root: wrong-result-hardtanh-21905d
wrong-result-hardtanh-d99efc:
  cause: The fx converter never reads inplace, so later uses of the input see its value from before the
    hardtanh.
  place: relax/frontend/torch/base_fx_graph_translator.py, _hardtanh
  area: converter
  corner: true
wrong-result-iadd-3454a4:
  cause: Without decomposition, an in-place update of a slice rebinds only the slice's node, so the write
    never reaches the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  area: converter
  corner: true
wrong-result-iadd-51e3d5:
  cause: The row to update is read by select, whose negative index goes to take in its fast mode, which
    reads outside the data.
  place: relax/frontend/torch/exported_program_translator.py, _select
  area: converter
  same_root: nondeterministic-select-19856d
wrong-result-iadd-a5edc6:
  cause: The row to update is read by select, whose negative index goes to take in its fast mode, which
    reads outside the data.
  place: relax/frontend/torch/exported_program_translator.py, _select
  area: converter
  same_root: nondeterministic-select-19856d
wrong-result-index_tensor-16f8d3:
  cause: index_tensor is documented to index as NumPy does, but its legalisation does not wrap a negative
    index, and reads outside the data.
  place: relax/transform/legalize_ops/manipulate.py, _index_tensor
  area: operator
wrong-result-instance_norm-1204f5:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_instance_norm
wrong-result-instance_norm-83cb04:
  cause: The converter applies weight and bias only if both are given, so a weight alone is ignored.
  place: relay/frontend/pytorch.py, instance_norm
wrong-result-instance_norm-bd9cbe:
  cause: variance's mean is given the data's blocked layout, so a mean reduced over channels is padded
    with zeros instead of broadcast.
  place: src/relay/op/tensor/reduce.cc, ReduceInferCorrectLayout
wrong-result-interpolate-29deaf:
  cause: Nearest interpolation is converted with half-pixel coordinates, where PyTorch takes the floor
    of the output index divided by the scale.
  place: relax/frontend/torch/exported_program_translator.py, _upsample_impl
wrong-result-interpolate-a8c9c1:
  cause: The converter uses scale_factor only for the output size, so coordinates follow the ratio of
    the rounded sizes instead of the given factor.
  place: relay/frontend/pytorch.py, make_upsample3d
wrong-result-interpolate-bbe4f1:
  cause: Nearest interpolation is converted with half-pixel coordinates, where PyTorch takes the floor
    of the output index divided by the scale.
  place: relax/frontend/torch/exported_program_translator.py, _upsample_impl
  area: converter
  same_root: wrong-result-interpolate-29deaf
wrong-result-isin-0b9db6:
  cause: The converter never reads invert.
  place: relax/frontend/torch/base_fx_graph_translator.py, _isin
  area: converter
wrong-result-layer_norm-25af86:
  cause: The decomposition applies gamma and beta without expanding them to the normalised axes, which
    is right only when those are the last.
  place: src/relax/transform/decompose_ops.cc, DecomposeLayerNorm
  area: pass
  same_root: crash-layer_norm-66deba
wrong-result-layer_norm-560009:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_layer_norm
  area: operator
  same_root: wrong-result-layer_norm-994e3b
wrong-result-layer_norm-994e3b:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_layer_norm
wrong-result-layer_norm-cea9ef:
  cause: Legalisation never reads scale or center, so gamma and beta are always applied.
  place: relax/transform/legalize_ops/nn.py, _nn_layer_norm
  area: operator
  same_root: wrong-result-layer_norm-994e3b
wrong-result-layer_norm-ee9a88:
  cause: The converter reads weight, bias and eps only by position, but fx records them as keywords, so
    they are ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _layer_norm
  area: converter
wrong-result-less-d3db99:
  cause: The simplifier turns y - (z - x) into (y + x) - z, which overflows int32 where the original does
    not.
  place: src/arith/rewrite_simplify.cc, RewriteSimplifier::Impl::VisitExpr_(SubNode)
wrong-result-less-d6904c:
  cause: The simplifier turns y < 0 - x into y + x < 0, which overflows int32 where the original does
    not.
  place: src/arith/rewrite_simplify.cc, RewriteSimplifier::Impl::ApplyRewriteRules(LT)
wrong-result-linear-2a9d6c:
  cause: To fold a scale into dense's weights, the pass divides the bias by that scale, with no check
    for zero.
  place: src/relay/transforms/fold_scale_axis.cc, AddSubForwardRewrite
wrong-result-linear-5b1650:
  cause: linear with no bias decomposes to mm, whose converter fixes the result's dtype at float32.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map
  area: converter
  same_root: wrong-result-matmul-6f0b85
wrong-result-linear-a7c498:
  cause: linear with no bias decomposes to mm, whose converter fixes the result's dtype at float32.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map
  area: converter
  same_root: wrong-result-matmul-6f0b85
wrong-result-log_softmax-dd625d:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _log_softmax
  area: converter
wrong-result-log_softmax-e00455:
  cause: The converter never reads dtype.
  place: relay/frontend/pytorch.py, log_softmax
wrong-result-lstm-796a75:
  cause: The converter returns only the output sequence, and an integer index into a tensor returns that
    tensor, so the final states silently come out as the output.
  place: relax/frontend/torch/exported_program_translator.py, _lstm
  area: converter
wrong-result-lstm-d07596:
  cause: The converter returns only the output sequence, and an integer index into a tensor returns that
    tensor, so the final states silently come out as the output.
  place: relax/frontend/torch/exported_program_translator.py, _lstm
  area: converter
  same_root: wrong-result-lstm-796a75
wrong-result-masked_scatter-459b4d:
  cause: The converter counts positions in the mask before broadcasting it, so every row takes the same
    elements of the source.
  place: relax/frontend/torch/fx_translator.py, _masked_scatter
  area: converter
  same_root: crash-masked_scatter-2382b3
wrong-result-masked_scatter-86d72a:
  cause: The converter counts positions in the mask before broadcasting it, so every row takes the same
    elements of the source.
  place: relax/frontend/torch/fx_translator.py, _masked_scatter
  area: converter
  same_root: crash-masked_scatter-2382b3
wrong-result-matmul-1a12ea:
  cause: The fx converter's entry for matmul fixes the result's dtype at float32, whatever the inputs
    are.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (matmul)
  area: converter
wrong-result-matmul-6f0b85:
  cause: The converter's entry for mm fixes the result's dtype at float32, whatever the inputs are.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map
wrong-result-matmul-c5d857:
  cause: The pass builds its two products without the original's out_dtype.
  place: src/relax/transform/expand_matmul_of_sum.cc, CreatePatterns
  area: pass
  link: https://github.com/apache/tvm/issues/20198
wrong-result-max-40ef36:
  cause: The fx converter maps torch.max to the elementwise maximum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
wrong-result-max-64f944:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tir/op/op.cc, max (the reduction)
  on_current_as: wrong-result-max-e274ce
wrong-result-max-e274ce:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
wrong-result-max_pool1d-3c2dfb:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-max_pool1d-d844c1:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool1d
  area: converter
wrong-result-max_pool1d-fc1a77:
  cause: The maximum of a window that holds only -inf comes out as the lowest finite value.
  same_root: wrong-result-max-64f944
wrong-result-max_pool2d-19b721:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool2d
  area: converter
wrong-result-max_pool2d-2a85ec:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-max_pool2d-6dc64e:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-max_pool2d-a8c886:
  cause: The converter reads its options only by position, but fx records them as keywords, so ceil_mode
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool2d
  area: converter
  same_root: wrong-result-max_pool2d-19b721
wrong-result-max_pool2d_backward-1667fd:
  cause: The gradient does not check a window's index against the output's extent, so an index past the
    end of a row reads the next row and counts that gradient twice.
  place: include/tvm/topi/nn/pooling.h, pool_grad_impl
  area: operator
wrong-result-max_pool3d-542de2:
  cause: With ceil_mode Relay keeps a last window that starts beyond the input, which PyTorch drops.
  place: src/relay/op/nn/pooling_common.h, calculate_pool_dimension
  same_root: wrong-result-avg_pool3d-ca293d
wrong-result-max_pool3d-a4e29a:
  cause: The converter reads its options only by position, but fx records them as keywords, so stride
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool3d
  area: converter
wrong-result-max_pool3d-d4c317:
  cause: The converter reads its options only by position, but fx records them as keywords, so padding
    is ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _max_pool3d
  area: converter
  same_root: wrong-result-max_pool3d-a4e29a
wrong-result-mean-585a5e:
  cause: The converter reads dtype as Relay's exclude flag, and so averages over the other axes.
  place: relay/frontend/pytorch.py, mean
wrong-result-median-e67776:
  cause: With no axis, legalisation flattens the data and does not restore its rank for keepdims, although
    type inference does.
  place: relax/transform/legalize_ops/statistical.py, _te_median
  area: operator
wrong-result-meshgrid-2e29b8:
  cause: The converter never reads indexing, and always uses ij.
  place: relay/frontend/pytorch.py, meshgrid
wrong-result-min-28d9f8:
  cause: The fx converter maps torch.min to the elementwise minimum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
wrong-result-min-5b22b4:
  cause: The reduction starts from the highest finite value instead of infinity, so the minimum of inf
    comes out finite.
  place: src/tirx/op/op.cc, min (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-min-8e6ef3:
  cause: The fx converter maps torch.min to the elementwise minimum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
wrong-result-min-d766df:
  cause: The fx converter maps torch.max to the elementwise maximum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
wrong-result-min-ec619f:
  cause: The fx converter maps torch.min to the elementwise minimum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  same_root: wrong-result-max-40ef36
  area: converter
wrong-result-min-efdced:
  cause: The fx converter maps torch.min to the elementwise minimum alone, so dim is taken for the second
    operand.
  place: relax/frontend/torch/fx_translator.py, create_convert_map (max and min)
  area: converter
  same_root: wrong-result-max-40ef36
wrong-result-mv-963c31:
  cause: The converter squeezes every axis of size 1 from the product, so a matrix with one row gives
    a scalar.
  place: relay/frontend/pytorch.py, mv
wrong-result-narrow-0958d3:
  cause: The end is computed as start + length without wrapping a negative start, so a slice that reaches
    the last element ends at 0.
  place: relay/frontend/pytorch.py, narrow
  same_root: crash-narrow-ad1fea
wrong-result-narrow-cb843e:
  cause: The converter passes length as the slice's end instead of start + length.
  place: relax/frontend/torch/exported_program_translator.py, _narrow
  area: converter
wrong-result-new_zeros-f91aab:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _new_zeros
  area: converter
wrong-result-norm-38dfbf:
  cause: The converter never reads dtype.
  place: relay/frontend/pytorch.py, linalg_vector_norm
  on_current_as: wrong-result-norm-dfd063
wrong-result-norm-ce4e5e:
  cause: The converter reads dim and keepdim only by position, but fx records them as keywords, so they
    are ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _norm
  area: converter
  same_root: wrong-result-norm-ef27c3
wrong-result-norm-d590c6:
  cause: The converter reads dim and keepdim only by position, but fx records them as keywords, so they
    are ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _norm
  area: converter
  same_root: wrong-result-norm-ef27c3
wrong-result-norm-dfd063:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _norm
wrong-result-norm-ef27c3:
  cause: The converter reads dim and keepdim only by position, but fx records them as keywords, so they
    are ignored.
  place: relax/frontend/torch/base_fx_graph_translator.py, _norm
  area: converter
wrong-result-one_hot-3cc393:
  cause: The converter fixes the result's dtype at int32, where PyTorch gives int64.
  place: relay/frontend/pytorch.py, one_hot
wrong-result-prod-1c7979:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _prod
  area: converter
wrong-result-relu-d1ebe7:
  cause: The fx converter never reads inplace, so later uses of the input see its value from before the
    relu.
  place: relax/frontend/torch/base_fx_graph_translator.py, _unary_op
  area: converter
  corner: true
wrong-result-resize2d-0bbabb:
  cause: With asymmetric coordinates and a whole scale, nearest neighbour takes a shortcut by integer
    division that ignores rounding_method.
  link: https://github.com/apache/tvm/pull/18838
  place: topi/image/resize.py, _resize_2d
wrong-result-resize2d-64d2ba:
  cause: Every pixel is read through float32, even for nearest neighbour, so large integers lose their
    low bits.
  place: topi/image/resize.py, get_2d_pixel
  area: operator
  corner: true
wrong-result-resize2d-86f181:
  cause: Every pixel is read through float32, even for nearest neighbour, so a value near uint64's maximum
    rounds up and overflows when cast back.
  place: topi/image/resize.py, get_2d_pixel
  same_root: wrong-result-upsampling-f219b5
  on_current_as: wrong-result-resize2d-64d2ba
wrong-result-resize3d-08dd3c:
  cause: Every pixel is read through float32, even for nearest neighbour, so large integers lose their
    low bits.
  place: topi/image/resize.py, get_3d_pixel
  area: operator
  corner: true
wrong-result-resize3d-420fce:
  cause: roi is documented in the order depth, height, width, but the compute reads it as width, height,
    depth.
  place: topi/image/resize.py, _resize_3d
  on_current_as: wrong-result-resize3d-ba7b91
wrong-result-resize3d-72621b:
  cause: Every pixel is read through float32, even for nearest neighbour, so large integers lose their
    low bits.
  place: topi/image/resize.py, get_3d_pixel
  on_current_as: wrong-result-resize3d-08dd3c
wrong-result-resize3d-ba7b91:
  cause: roi is documented in the order depth, height, width, but the compute reads it as width, height,
    depth.
  place: topi/image/resize.py, _resize_3d
  area: operator
wrong-result-roi_pool-ca5efd:
  cause: The reduction starts from the lowest finite value instead of negative infinity, so the maximum
    of -inf comes out finite.
  place: src/tirx/op/op.cc, max (the reduction)
  area: operator
  corner: true
  same_root: wrong-result-max-e274ce
wrong-result-roll-421ead:
  cause: With no dims PyTorch rolls the flattened tensor; the converter loops over an empty list and returns
    the input.
  place: relay/frontend/pytorch.py, roll
wrong-result-round-d498fb:
  cause: torch.round is mapped to Relay's round, which rounds halves away from zero instead of to even.
  link: https://github.com/apache/tvm/issues/20231
  place: relay/frontend/pytorch.py, make_unary
wrong-result-scaled_dot_product_attention-231101:
  cause: For 2-dimensional inputs the converter puts the sequence on Relax's head axis, so each position
    attends only to itself.
  place: relax/frontend/torch/base_fx_graph_translator.py, _scaled_dot_product_attention
  area: converter
wrong-result-scaled_dot_product_attention-900b35:
  cause: The converter reads scale only from a call with exactly seven inputs; newer PyTorch traces eight,
    so scale is ignored.
  place: relay/frontend/pytorch.py, scaled_dot_product_attention
wrong-result-scaled_dot_product_attention-be8f0c:
  cause: Attention decomposes to matrix products, whose converters fix the result's dtype at float32.
  place: relax/frontend/torch/exported_program_translator.py, create_convert_map
  same_root: wrong-result-matmul-6f0b85
  area: converter
wrong-result-scatter_elements-04ec14:
  cause: TOPI flattens the other axes with the indices' extents and uses that offset in the data, so indices
    smaller than the data, which ONNX allows, update the wrong element.
  place: topi/scatter_elements.py, scatter_elements (gen_ir)
  area: operator
  link: https://github.com/apache/tvm/issues/20182
wrong-result-scatter_elements-29c124:
  cause: TOPI flattens the other axes with the indices' extents and uses that offset in the data, so indices
    smaller than the data, which ONNX allows, update the wrong element.
  place: topi/scatter_elements.py, scatter_elements (gen_ir)
  area: operator
  link: https://github.com/apache/tvm/issues/20182
  same_root: wrong-result-scatter_elements-04ec14
wrong-result-selu-4c4c03:
  cause: selu is exported as elu with a scale, and the converter reads only alpha.
  place: relax/frontend/torch/base_fx_graph_translator.py, _elu
wrong-result-selu-95cb1d:
  cause: VectorizeLoop does not widen a buffer allocated inside the vectorised loop, so all lanes share
    its one element and get the last lane's value.
  place: src/tirx/transform/vectorize_loop.cc
  area: tir
wrong-result-setitem-0f1ab8:
  cause: Without decomposition, copy_ into a slice rebinds only the slice's node, so the write never reaches
    the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  area: converter
  corner: true
  same_root: wrong-result-iadd-3454a4
wrong-result-setitem-75179b:
  cause: Without decomposition, copy_ into a slice rebinds only the slice's node, so the write never reaches
    the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  area: converter
  corner: true
  same_root: wrong-result-iadd-3454a4
wrong-result-setitem-7ef08e:
  cause: The row to update is read by select, whose negative index goes to take in its fast mode, which
    reads outside the data.
  place: relax/frontend/torch/exported_program_translator.py, _select
  area: converter
  same_root: nondeterministic-select-19856d
wrong-result-setitem-a137a7:
  cause: Without decomposition, copy_ into a slice rebinds only the slice's node, so the write never reaches
    the tensor that it views.
  place: relax/frontend/torch/base_fx_graph_translator.py, _copy_
  same_root: wrong-result-iadd-3454a4
  area: converter
  corner: true
wrong-result-softmax-9a5501:
  cause: The converter never reads dtype.
  place: relay/frontend/pytorch.py, softmax
  same_root: crash-softmax-cb9ccf
wrong-result-softmax-fa336d:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _softmax
  area: converter
wrong-result-sort-02926a:
  cause: With stable given, the traced arguments shift by one, so the converter reads stable as dim and
    dim as descending.
  place: relay/frontend/pytorch.py, sort
  same_root: wrong-result-sort-3a3e0c
wrong-result-sort-3a3e0c:
  cause: With stable given, the traced arguments shift by one, so the converter reads stable as dim and
    dim as descending.
  place: relay/frontend/pytorch.py, sort
wrong-result-squeeze-077265:
  cause: The shape function does not wrap a negative axis, so it removes no axis and writes past the end
    of the output shape.
  place: relay/op/dyn/_transform.py, _squeeze_shape_func_input_data
wrong-result-squeeze-66d263:
  cause: The converter keeps a symbolic axis among those to squeeze, and Relax takes it for 1, where PyTorch
    leaves an axis that is not 1.
  place: relax/frontend/torch/base_fx_graph_translator.py, _squeeze
  area: shapes
wrong-result-std-da91ba:
  cause: The converter emits the biased standard deviation and never reads correction, whose default is
    1.
  place: relax/frontend/torch/base_fx_graph_translator.py, _std
  area: converter
wrong-result-strided_set-5358e1:
  cause: For a negative stride, the selected positions are counted from end instead of begin, so the wrong
    elements, or none, are set.
  place: topi/utils.py, within_index
wrong-result-strided_slice-a7c6ec:
  cause: The shape function wraps a negative begin but does not clamp it to zero, so the slice comes out
    longer than the input.
  place: relay/op/_transform.py, _strided_slice_shape_func_input_shape
wrong-result-subtract-740d5c:
  cause: The expression simplifies to a floor modulo, whose lowering computes an offset from the numerator's
    lower bound that overflows int32.
  link: https://github.com/apache/tvm/issues/18684
  place: src/tir/transforms/lower_intrin.cc, IntrinInjecter::VisitExpr_(FloorModNode)
  same_root: wrong-result-floor_divide-84c352
wrong-result-sum-e285d0:
  cause: The converter never reads dtype.
  place: relay/frontend/pytorch.py, make_reduce
wrong-result-take-4f1c7d:
  cause: torch.take decomposes to indexing by one tensor, which is passed to take in its fast mode, which
    does not wrap a negative index.
  place: relax/frontend/torch/base_fx_graph_translator.py, _index_tensor
  area: converter
  same_root: wrong-result-getitem-e658b7
wrong-result-threshold-104ad7:
  cause: The converter makes threshold and value float32 constants, so they lose precision for a float64
    input.
  place: relay/frontend/pytorch.py, threshold
wrong-result-to-a60da5:
  cause: The converter's table of dtypes lacks int8, uint8, int16 and bool, and casts to those are silently
    dropped.
  place: relay/frontend/pytorch.py, to
wrong-result-topk-812da1:
  cause: A topk of bfloat16 compiles, although the runtime's sorting has no such dtype, and picks an arbitrary
    element.
  area: operator
  corner: true
  place: topi/sort.py, topk
  same_root: nondeterministic-sort-a6ad55
wrong-result-upsampling-f219b5:
  cause: Every pixel is read through float32, even for nearest neighbour, so large integers lose their
    low bits.
  place: topi/image/resize.py, get_2d_pixel
wrong-result-var-97d247:
  cause: For fx the converter emits the biased variance and never reads correction, whose default is 1.
  place: relax/frontend/torch/base_fx_graph_translator.py, _var
  area: converter
wrong-result-var-a90a4f:
  cause: The converter reads correction as a boolean, so the default of None gives the biased variance
    instead of the unbiased.
  place: relay/frontend/pytorch.py, variance
wrong-result-var-d740be:
  cause: variance's mean is given the data's blocked layout, so a mean reduced over channels is padded
    with zeros instead of broadcast.
  place: src/relay/op/tensor/reduce.cc, ReduceInferCorrectLayout
  same_root: wrong-result-instance_norm-bd9cbe
wrong-result-zeros_like-974754:
  cause: With no dtype the converter casts to the default float type, where PyTorch keeps the input's
    dtype.
  place: relay/frontend/pytorch.py, zeros_like
wrong-result-zeros_like-cbab89:
  cause: The converter never reads dtype.
  place: relax/frontend/torch/base_fx_graph_translator.py, _zeros_like
  area: converter
