# TOPI: crash in nn.instance_norm when channel_axis is negative: IndexError: Index -1 out of bounds 2
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.instance_norm, args: [y, x, x], attrs: {channel_axis: -1, axes: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
