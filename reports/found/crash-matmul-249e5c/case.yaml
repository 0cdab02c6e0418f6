# ExpandMatmulOfSum: crash in matmul after add (float32): TypeError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.add, args: [x, y]}
  out: {op: relax.matmul, args: [z, v1]}
outputs: [x4, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ExpandMatmulOfSum]}
