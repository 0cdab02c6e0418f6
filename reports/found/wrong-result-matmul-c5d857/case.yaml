# ExpandMatmulOfSum: wrong dtype in matmul after add (int32)
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: int32, shape: [1], data: [1]}
  z: {dtype: int32, shape: [1], data: [1]}
nodes:
  v1: {op: relax.add, args: [y, z]}
  out: {op: relax.matmul, args: [x, v1], attrs: {out_dtype: "int64"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ExpandMatmulOfSum]}
