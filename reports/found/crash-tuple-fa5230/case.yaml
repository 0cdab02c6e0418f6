# Relax, fused: crash in tuple after add when inline is True: Check failed: (func_info_.global_name != "fused") is false
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.add, args: [x, y]}
  out: {op: tuple, args: [v1], attrs: {inline: true}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
