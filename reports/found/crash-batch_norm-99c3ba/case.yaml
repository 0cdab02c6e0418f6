# DecomposeOpsForTraining: crash in nn.batch_norm (float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.nn.batch_norm, args: [x, y, y, z, x4], attrs: {axis: -1}, item: 2}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DecomposeOpsForTraining]}
