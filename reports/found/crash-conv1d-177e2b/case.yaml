# Relax: crash in nn.conv1d after meshgrid (float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1, 2, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: relax.meshgrid, args: [x, y, z], attrs: {indexing: "xy"}, item: 0}
  out: {op: relax.nn.conv1d, args: [v1, x4]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
