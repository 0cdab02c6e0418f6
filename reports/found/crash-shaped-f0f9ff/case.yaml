# Relax, fused: crash in shaped after negative (float32)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.negative, args: [x]}
  out: {op: shaped, args: [v1, x], attrs: {via: "shape_of"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
