# CombineParallelMatmul: crash in matmul after matmul (float32): ValueError: In relax.split, the input axis 1 is out of range
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: relax.matmul, args: [x, y]}
  out: {op: relax.matmul, args: [x, z]}
outputs: [v1, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [CombineParallelMatmul]}
