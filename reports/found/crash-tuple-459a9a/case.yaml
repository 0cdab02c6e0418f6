# Relax, fused: crash in tuple (float32, groups): Check failed: (func_info_.global_name != "fused") is false
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: tuple, args: [x], attrs: {groups: [[0, 1]]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
