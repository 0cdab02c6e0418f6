# Relax, fused: crash in add after match_cast, median (float32): ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.median, args: [x], attrs: {axis: 0}, item: 0}
  v2: {op: match_cast, args: [v1]}
  out: {op: relax.add, args: [v1, y]}
outputs: [v2, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
