# TOPI: crash in nn.batch_norm when axis is negative: ValueError: list.remove(x): x not in list
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1, 1], data: [1.0]}
  x5: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.nn.batch_norm, args: [x4, y, z, x5, x], attrs: {axis: -1}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
