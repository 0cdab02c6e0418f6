# CombineParallelMatmul: crash in a program of 6 operators: ValueError: In relax.add
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
  x5: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x], attrs: {extents: ["n"]}}
  v2: {op: relax.matmul, args: [x5, v1]}
  v3: {op: relax.add, args: [v2, y]}
  v4: {op: dynamic, args: [z], attrs: {extents: ["n"]}}
  v5: {op: relax.matmul, args: [x5, v4]}
  out: {op: relax.add, args: [v5, x4]}
outputs: [v3, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [CombineParallelMatmul]}
