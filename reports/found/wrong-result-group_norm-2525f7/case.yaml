# LegalizeOps: wrong result in nn.group_norm when center is False
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.nn.group_norm, args: [x, y, y], attrs: {num_groups: 1, channel_axis: 0, axes: [1], center: false}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
