# AdjustMatmulOrder: crash in matmul after matmul (float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
  z: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: relax.matmul, args: [y, x]}
  out: {op: relax.matmul, args: [v1, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [AdjustMatmulOrder]}
