# FoldBatchnormToConv2D: wrong result in nn.batch_norm after nn.conv2d when center is False
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  c2: {dtype: float32, shape: [1], data: [1.0]}
  c3: {dtype: float32, shape: [1], data: [1.0]}
  c4: {dtype: float32, shape: [1], data: [1.0]}
  c5: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.nn.conv2d, args: [x, c]}
  out: {op: relax.nn.batch_norm, args: [v1, c2, c3, c4, c5], attrs: {axis: 0, training: false, center: false},
    item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [FoldBatchnormToConv2D]}
