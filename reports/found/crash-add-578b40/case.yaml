# CombineParallelMatmul: crash in add after matmul, add (float32): ValueError: In relax.add
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  x5: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.matmul, args: [x, y]}
  v2: {op: relax.add, args: [v1, z]}
  v3: {op: relax.matmul, args: [x, x4]}
  out: {op: relax.add, args: [v3, x5]}
outputs: [v2, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [CombineParallelMatmul]}
