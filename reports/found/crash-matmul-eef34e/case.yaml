# FuseTransposeMatmul: crash in matmul after permute_dims (float32): IndexError: list index out of range
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.permute_dims, args: [y]}
  out: {op: relax.matmul, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [FuseTransposeMatmul]}
