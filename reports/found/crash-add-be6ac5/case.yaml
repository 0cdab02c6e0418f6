# FastMathTransform: crash in add after matmul (float32): AttributeError: 'GlobalVar' object has no attribute 'name'
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.matmul, args: [x, y]}
  out: {op: relax.add, args: [v1, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [FuseOpsByPattern, FastMathTransform]}
