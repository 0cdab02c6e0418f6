# One-line edits to TVM's Python, each with a case that it breaks, for developing triage against.
# The edits were written by a model.

- tvm: relay
  file: topi/transform.py
  function: _select
  old: 'return tvm.tir.if_then_else(tvm.tir.all(*from_val), v(*index_tuple), a(*indices))'
  new: 'return a(*indices)'
  op: strided_set
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], seed: 1}
      y: {dtype: float32, shape: [2], seed: 2}
    nodes:
      out: {op: strided_set, args: [x, y], attrs: {begin: [1], end: [3], strides: [1]}}
    outputs: [out]

- tvm: relay
  file: relay/op/reduce.py
  function: argmax
  old: 'return _make.argmax(data, axis, keepdims, exclude, select_last_index)'
  new: 'return _make.argmin(data, axis, keepdims, exclude, select_last_index)'
  op: argmax
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: argmax, args: [x], attrs: {axis: [0]}}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: lerp
  old: 'return start + weight * (end - start)'
  new: 'return start + weight * (start - end)'
  op: torch.lerp
  published: true
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [3], seed: 1}
      y: {dtype: float32, shape: [3], seed: 2}
      z: {dtype: float32, shape: [3], seed: 3}
    nodes:
      out: {op: torch.lerp, args: [x, y, z]}
    outputs: [out]

- tvm: upstream
  file: topi/nn/batch_norm.py
  function: batch_norm
  old: 'out = out + topi.reshape(beta, shape)'
  new: 'out = out - topi.reshape(beta, shape)'
  op: nn.batch_norm
  published: true
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [2, 2], seed: 1}
      y: {dtype: float32, shape: [2], seed: 2}
      z: {dtype: float32, shape: [2], seed: 3}
      u: {dtype: float32, shape: [2], seed: 4}
      v: {dtype: float32, shape: [2], data: [1.0, 2.0]}
    nodes:
      out: {op: nn.batch_norm, args: [x, y, z, u, v]}
    outputs: [out]

- tvm: relay
  file: relay/frontend/pytorch.py
  function: elu
  old: 'alpha = _expr.const(-float(inputs[1]), dtype=dtype)'
  new: 'alpha = _expr.const(float(inputs[1]), dtype=dtype)'
  op: torch.nn.functional.elu
  published: false
  witness: |
    version: 1
    source: torch
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: torch.nn.functional.elu, args: [x]}
    outputs: [out]

- tvm: relay
  file: topi/nn/depth_to_space.py
  function: _get_pixel
  old: 'channel_idx = channel_factor * ((block_size * idx_y) + idx_x) + c'
  new: 'channel_idx = channel_factor * ((block_size * idx_x) + idx_y) + c'
  op: nn.depth_to_space
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 4, 1, 1], seed: 1}
    nodes:
      out: {op: nn.depth_to_space, args: [x], attrs: {block_size: 2}}
    outputs: [out]

- tvm: relay
  file: relay/op/strategy/generic.py
  function: _compute_sort
  old: 'return [topi_compute(inputs[0], axis=axis, is_ascend=is_ascend)]'
  new: 'return [topi_compute(inputs[0], axis=axis)]'
  op: sort
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: sort, args: [x], attrs: {is_ascend: false}}
    outputs: [out]

- tvm: relay
  file: relay/op/dyn/nn/_nn.py
  function: _dyn_pad_shape_func
  old: 'out[i] = int64(pad_width[i, 0] + pad_width[i, 1] + data.shape[i])'
  new: 'out[i] = int64(pad_width[i, 0] + pad_width[i, 0] + data.shape[i])'
  op: dyn.nn.pad
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [3], seed: 1}
      y: {dtype: int64, shape: [1, 2], data: [2, 1]}
    nodes:
      out: {op: dyn.nn.pad, args: [x, y]}
    outputs: [out]

- tvm: relay
  file: topi/x86/batch_matmul.py
  function: batch_matmul
  old: "        transpose_a,\n        transpose_b,\n    )"
  new: "        transpose_a,\n        transpose_a,\n    )"
  op: nn.batch_matmul
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [1, 2, 3], seed: 1}
      y: {dtype: float32, shape: [1, 4, 3], seed: 2}
    nodes:
      out: {op: nn.batch_matmul, args: [x, y]}
    outputs: [out]

- tvm: relay
  file: relay/qnn/op/legalizations.py
  function: qnn_conv2d_transpose_legalize
  old: 'relay.cast(data, dtype="int16"), relay.cast(input_zero_point, "int16")'
  new: 'relay.cast(data, dtype="int16"), relay.cast(kernel_zero_point, "int16")'
  op: qnn.conv2d_transpose
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: int8, shape: [1, 1, 2, 2], seed: 1}
      y: {dtype: int8, shape: [1, 1, 2, 2], seed: 2}
    nodes:
      out:
        op: qnn.conv2d_transpose
        args: [x, y]
        attrs: {input_scale: 0.5, input_zero_point: 3, kernel_scale: 0.5, kernel_zero_point: 0}
    outputs: [out]

- tvm: upstream
  file: relax/transform/legalize_ops/nn.py
  function: te_silu
  old: 'return topi.multiply(x, topi.sigmoid(x))'
  new: 'return topi.multiply(x, topi.tanh(x))'
  op: relax.nn.silu
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: relax.nn.silu, args: [x]}
    outputs: [out]

- tvm: relay
  file: topi/nn/pad.py
  function: mirror_pad
  old: 'mode = int(mode == "SYMMETRIC")'
  new: 'mode = int(mode == "REFLECT")'
  op: nn.mirror_pad
  published: false
  witness: |
    version: 1
    inputs:
      x: {dtype: float32, shape: [4], data: [-2.5, -0.5, 0.25, 3.0]}
    nodes:
      out: {op: nn.mirror_pad, args: [x], attrs: {pad_width: [[1, 2]]}}
    outputs: [out]
