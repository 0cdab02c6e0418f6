# One-line edits to TVM's Python, each with a case that it breaks, held out for measuring triage.
# The edits were written by a model. Do not read them while working on triage.

- tvm: relay
  file: topi/x86/concat.py
  function: gen_ir
  old: 'data_bufs1[i][offset + j]'
  new: 'data_bufs1[i][j]'
  op: concatenate
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [2, 2], seed: 1}
      y: {dtype: float32, shape: [2, 3], seed: 2}
    nodes:
      out: {op: concatenate, args: [x, y], attrs: {axis: 1}}
    outputs: [out]

- tvm: relay
  file: topi/nn/space_to_depth.py
  function: _get_pixel
  old: 'y_idx = tvm.tir.truncdiv(block_offset, block_size)'
  new: 'y_idx = tvm.tir.truncmod(block_offset, block_size)'
  op: nn.space_to_depth
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 2, 2], seed: 1}
    nodes:
      out: {op: nn.space_to_depth, args: [x], attrs: {block_size: 2}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: addcmul
  old: 'return data + (c * (t1 * t2))'
  new: 'return data + (c * (t1 * t1))'
  op: torch.addcmul
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [3], seed: 1}
      y: {dtype: float32, shape: [3], seed: 2}
      z: {dtype: float32, shape: [3], seed: 3}
    nodes:
      out: {op: torch.addcmul, args: [x, y, z]}
    outputs: [out]

- tvm: upstream
  file: topi/nn/elemwise.py
  function: _compute
  old: 'return tvm.tirx.Select(value > 0, value, value * calpha)'
  new: 'return tvm.tirx.Select(value < 0, value, value * calpha)'
  op: nn.leaky_relu
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: nn.leaky_relu, args: [x], attrs: {alpha: 0.5}}
    outputs: [out]

- tvm: relay
  file: topi/x86/dense.py
  function: dense_pack
  old: "    idxmod = tvm.tir.indexmod\n    k = te.reduce_axis((0, K), name=\"k\")"
  new: "    idxmod = tvm.tir.indexmod\n    k = te.reduce_axis((0, K - 1), name=\"k\")"
  op: nn.dense
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [2, 3], seed: 1}
      y: {dtype: float32, shape: [4, 3], seed: 2}
    nodes:
      out: {op: nn.dense, args: [x, y]}
    outputs: [out]

- tvm: relay
  file: topi/image/dilation2d.py
  function: dilation2d_nchw
  old: '+ filter[ff, ry, rx].astype(out_dtype),'
  new: '* filter[ff, ry, rx].astype(out_dtype),'
  op: image.dilation2d
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 3, 3], seed: 1}
      y: {dtype: float32, shape: [1, 2, 2], seed: 2}
    nodes:
      out: {op: image.dilation2d, args: [x, y], attrs: {strides: [1, 1], dilations: [1, 1]}}
    outputs: [out]

- tvm: relay
  file: relay/op/strategy/generic.py
  function: _compute_scatter_nd
  old: 'return [topi_compute(inputs[0], inputs[1], inputs[2], attrs.mode)]'
  new: 'return [topi_compute(inputs[0], inputs[1], inputs[2], "update")]'
  op: scatter_nd
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [3], seed: 1}
      y: {dtype: int64, shape: [1, 2], data: [0, 2]}
      z: {dtype: float32, shape: [2], seed: 3}
    nodes:
      out: {op: scatter_nd, args: [x, y, z], attrs: {mode: add}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: topk
  old: 'outs = _op.topk(data, k=k, axis=axis, is_ascend=is_ascend, ret_type="both", dtype="int64")'
  new: 'outs = _op.topk(data, k=k, axis=axis, is_ascend=is_ascend, ret_type="both", dtype="int32")'
  op: torch.topk
  published: true
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.topk, args: [x], attrs: {k: 2}, item: 1}
    outputs: [out]

- tvm: relay
  file: relay/op/nn/nn.py
  function: lrn
  old: 'return _make.lrn(data, size, axis, alpha, beta, bias)'
  new: 'return _make.lrn(data, size, axis, bias, alpha, beta)'
  op: nn.lrn
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 3, 2, 2], seed: 1}
    nodes:
      out: {op: nn.lrn, args: [x], attrs: {size: 3, bias: 1.0, alpha: 0.01}}
    outputs: [out]

- tvm: upstream
  file: relax/transform/legalize_ops/manipulate.py
  function: _flip
  old: 'return bb.call_te(topi.flip, call.args[0], int(call.attrs.axis))'
  new: 'return bb.call_te(topi.flip, call.args[0], abs(call.attrs.axis))'
  op: reverse
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [2, 2, 2], seed: 1}
    nodes:
      out: {op: reverse, args: [x], attrs: {axis: -1}}
    outputs: [out]

- tvm: relay
  file: topi/x86/conv2d_alter_op.py
  function: _alter_conv2d_layout
  old: 'new_attrs["kernel_layout"] = f"OIHW{ic_bn}i{oc_bn}o"'
  new: 'new_attrs["kernel_layout"] = f"OIWH{ic_bn}i{oc_bn}o"'
  op: nn.conv2d
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 2, 3, 3], seed: 1}
      y: {dtype: float32, shape: [2, 2, 2, 2], seed: 2}
    nodes:
      out: {op: nn.conv2d, args: [x, y]}
    outputs: [out]

- tvm: relay
  file: topi/image/grid_sample.py
  function: _compute
  old: 'x = start + j * x_step'
  new: 'x = start + j * y_step'
  op: image.affine_grid
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 2, 3], seed: 1}
    nodes:
      out: {op: image.affine_grid, args: [x], attrs: {target_shape: [2, 3]}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: softplus
  old: '_expr.const(1.0, dtype=dtype)) / beta'
  new: '_expr.const(1.0, dtype=dtype)) * beta'
  op: torch.nn.functional.softplus
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.nn.functional.softplus, args: [x], attrs: {beta: 2}}
    outputs: [out]

- tvm: relay
  file: topi/math.py
  function: _compute
  old: 'else tvm.tir.const(a_max, value.dtype)'
  new: 'else tvm.tir.const(a_min, value.dtype)'
  op: clip
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: clip, args: [x], attrs: {a_min: -1.0, a_max: 2.0}}
    outputs: [out]

- tvm: relay
  file: topi/nn/conv1d_transpose.py
  function: _conv1d_transpose_ncw_preprocess
  old: 'lambda o, i, w: kernel[i][o][kernel_width - 1 - w],'
  new: 'lambda o, i, w: kernel[i][o][w],'
  op: nn.conv1d_transpose
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 3], seed: 1}
      y: {dtype: float32, shape: [1, 1, 2], seed: 2}
    nodes:
      out: {op: nn.conv1d_transpose, args: [x, y]}
    outputs: [out]

- tvm: upstream
  file: relax/frontend/torch/base_fx_graph_translator.py
  function: convert
  old: 'return self.block_builder.emit(op(x, dim, keepdim))'
  new: 'return self.block_builder.emit(op(x, dim))'
  op: torch.argmax
  published: true
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [2, 3], seed: 1}
    nodes:
      out: {op: torch.argmax, args: [x], attrs: {dim: 1, keepdim: true}}
    outputs: [out]

- tvm: relay
  file: topi/searchsorted.py
  function: binary_search
  old: 'hi[0] = cast(search_range, out_dtype)'
  new: 'hi[0] = cast(search_range - 1, out_dtype)'
  op: searchsorted
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
      y: {dtype: float32, shape: [2], data: [1.5, 4.0]}
    nodes:
      out: {op: searchsorted, args: [x, y]}
    outputs: [out]

- tvm: relay
  file: relay/qnn/op/legalizations.py
  function: legalize_qnn_unary_op
  old: "out_zero_point=inputs[4],\n            in_dtype=types[0].dtype,"
  new: "out_zero_point=inputs[2],\n            in_dtype=types[0].dtype,"
  op: qnn.tanh
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: int8, shape: [3], data: [-9, 0, 20]}
    nodes:
      out:
        op: qnn.tanh
        args: [x]
        attrs: {scale: 0.031, zero_point: -1, output_scale: 0.047, output_zero_point: 7}
    outputs: [out]

- tvm: relay
  file: relay/op/strategy/generic.py
  function: _compute_scanop
  old: 'return [topi_compute(inputs[0], attrs.axis, attrs.dtype, attrs.exclusive)]'
  new: 'return [topi_compute(inputs[0], attrs.axis, attrs.dtype)]'
  op: cumprod
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: cumprod, args: [x], attrs: {axis: 0, dtype: float32, exclusive: true}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: logsumexp
  old: 'return _op.logsumexp(data[0], axis=dim_list, keepdims=keepdim)'
  new: 'return _op.logsumexp(data[0], axis=dim_list)'
  op: torch.logsumexp
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [2, 3], seed: 1}
    nodes:
      out: {op: torch.logsumexp, args: [x], attrs: {dim: [1], keepdim: true}}
    outputs: [out]

- tvm: upstream
  file: relax/frontend/torch/exported_program_translator.py
  function: _hardtanh
  old: 'max_val = node.args[2] if len(args) > 2 else node.kwargs.get("max_val", 1.0)'
  new: 'max_val = node.args[1] if len(args) > 2 else node.kwargs.get("max_val", 1.0)'
  op: torch.nn.functional.hardtanh
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.nn.functional.hardtanh, args: [x], attrs: {min_val: -2.0, max_val: 1.5}}
    outputs: [out]

- tvm: relay
  file: relay/op/dyn/_transform.py
  function: _onehot_shape_func
  old: 'out[axis] = int64(k[(0)])'
  new: 'out[axis] = int64(k[(0)] + 1)'
  op: dyn.one_hot
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: int32, shape: [2], data: [0, 2]}
      y: {dtype: float32, shape: [], data: [1.0]}
      z: {dtype: float32, shape: [], data: [0.0]}
      u: {dtype: int32, shape: [], data: [3]}
    nodes:
      out: {op: dyn.one_hot, args: [x, y, z, u], attrs: {axis: -1, dtype: float32}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: gelu
  old: '+ _op.erf(data * _expr.const(0.5**0.5, dtype=dtype))'
  new: '+ _op.erf(data * _expr.const(0.5 * 0.5, dtype=dtype))'
  op: torch.nn.functional.gelu
  published: true
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.nn.functional.gelu, args: [x]}
    outputs: [out]

- tvm: relay
  file: relay/op/strategy/generic.py
  function: _compute_argsort
  old: 'return [topi_compute(inputs[0], axis=axis, is_ascend=is_ascend, dtype=dtype)]'
  new: 'return [topi_compute(inputs[0], axis=axis, is_ascend=is_ascend)]'
  op: argsort
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: argsort, args: [x]}
    outputs: [out]

- tvm: relay
  file: topi/nn/utils.py
  function: get_pad_tuple_generic
  old: '[padding[i] for i in range(len(kernel))],'
  new: '[padding[i] * 2 for i in range(len(kernel))],'
  op: nn.conv1d
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 4], seed: 1}
      y: {dtype: float32, shape: [1, 1, 2], seed: 2}
    nodes:
      out: {op: nn.conv1d, args: [x, y], attrs: {padding: [1, 1]}}
    outputs: [out]

- tvm: relay
  file: relay/op/nn/nn.py
  function: max_pool2d
  old: "return _make.max_pool2d(\n        data, pool_size, strides, dilation, padding, layout, out_layout, ceil_mode"
  new: "return _make.max_pool2d(\n        data, pool_size, dilation, strides, padding, layout, out_layout, ceil_mode"
  op: nn.max_pool2d
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 6, 6], seed: 1}
    nodes:
      out: {op: nn.max_pool2d, args: [x], attrs: {pool_size: [2, 2], strides: [2, 2]}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: log_sigmoid
  old: 'return mn - self.log1p([z], input_types)'
  new: 'return mn + self.log1p([z], input_types)'
  op: torch.nn.functional.logsigmoid
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.nn.functional.logsigmoid, args: [x]}
    outputs: [out]

- tvm: upstream
  file: relax/transform/legalize_ops/nn.py
  function: _nn_avg_pool2d
  old: "count_include_pad=call.attrs.count_include_pad,\n        primfunc_name_hint=\"avg_pool2d\","
  new: "count_include_pad=not call.attrs.count_include_pad,\n        primfunc_name_hint=\"avg_pool2d\","
  op: nn.avg_pool2d
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 1, 3, 3], seed: 1}
    nodes:
      out: {op: nn.avg_pool2d, args: [x], attrs: {pool_size: [2, 2], padding: [1, 1, 1, 1]}}
    outputs: [out]

- tvm: relay
  file: relay/op/transform.py
  function: reverse_sequence
  old: 'return _make.reverse_sequence(data, seq_lengths, seq_axis, batch_axis)'
  new: 'return _make.reverse_sequence(data, seq_lengths, batch_axis, seq_axis)'
  op: reverse_sequence
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [2, 3], seed: 1}
      y: {dtype: int32, shape: [2], data: [2, 3]}
    nodes:
      out: {op: reverse_sequence, args: [x, y], attrs: {seq_axis: 1, batch_axis: 0}}
    outputs: [out]

- tvm: upstream
  file: relax/frontend/torch/exported_program_translator.py
  function: _reciprocal
  old: 'return self.block_builder.emit(relax.op.divide(relax.const(1.0, x.ty.dtype.dtype), x))'
  new: 'return self.block_builder.emit(relax.op.divide(x, relax.const(1.0, x.ty.dtype.dtype)))'
  op: torch.reciprocal
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.reciprocal, args: [x]}
    outputs: [out]
