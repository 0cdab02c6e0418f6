# ExpandMatmulOfSum: crash in matmul after add when the data is a scalar: ValueError: Matmul operands must not be scalar.  However
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: relax.add, args: [z, x]}
  out: {op: relax.matmul, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ExpandMatmulOfSum]}
