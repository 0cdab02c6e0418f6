# TopologicalSort: crash in dynamic_strided_slice (float32, int64): ValueError: Var s is not defined.
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: int64, shape: [3], data: [-1, -2, -3]}
  z: {dtype: int64, shape: [3], data: [1, 2, 3]}
  x4: {dtype: int64, shape: [3], data: [1, 2, 3]}
nodes:
  out: {op: relax.dynamic_strided_slice, args: [x, y, z, x4]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [LegalizeOps, TopologicalSort/breadth-first-from-outputs]}
