# TOPI: wrong dtype in nn.batch_norm when the data is float16
version: 1
source: relax
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
  y: {dtype: float16, shape: [1], data: [1.0]}
  z: {dtype: float16, shape: [1], data: [1.0]}
  x4: {dtype: float16, shape: [1], data: [1.0]}
  x5: {dtype: float16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.nn.batch_norm, args: [z, x, y, x4, x5], attrs: {axis: 0, training: false}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
