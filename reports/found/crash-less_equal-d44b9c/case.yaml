# Relax: crash in less_equal after meshgrid (float32): ValueError: In relax.less_equal
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: relax.meshgrid, args: [x, y], attrs: {indexing: "xy"}, item: 1}
  out: {op: relax.less_equal, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
