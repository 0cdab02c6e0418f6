# TOPI: crash in nn.conv2d (float32): ValueError: Invalid conv parameters
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.conv2d, args: [y, x], attrs: {kernel_layout: "OWIH", padding: [0, 0, 1, 0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
