# ConvertLayout: varying result in nn.layer_norm after nn.conv3d (float32)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1, 3], data: [1.0, 2.0, 3.0]}
  z: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: relax.nn.conv3d, args: [y, z], attrs: {strides: [1, 1, 2]}}
  out: {op: relax.nn.layer_norm, args: [v1, x, x], attrs: {axes: [1, 4]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout]}
