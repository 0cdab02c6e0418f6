# DecomposeOpsForTraining: crash in nn.layer_norm (float32): ValueError: In relax.multiply
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [2, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  z: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.nn.layer_norm, args: [x, z, y], attrs: {axes: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DecomposeOpsForTraining]}
