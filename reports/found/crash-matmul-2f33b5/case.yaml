# ExpandMatmulOfSum: crash in matmul after permute_dims, add (float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.add, args: [x, y]}
  v2: {op: relax.permute_dims, args: [v1], attrs: {axes: [1, 0]}}
  out: {op: relax.matmul, args: [z, v2]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ExpandMatmulOfSum]}
