# ReorderTakeAfterMatmul: crash in matmul after take (int32, float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: relax.take, args: [z, x], attrs: {axis: 0}}
  out: {op: relax.matmul, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ReorderTakeAfterMatmul]}
