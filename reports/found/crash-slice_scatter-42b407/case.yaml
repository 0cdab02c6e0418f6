# TOPI: crash in slice_scatter after an input of dynamic shape (float32): ValueError: Expect value to be constant int
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: relax.slice_scatter, args: [v1, y], attrs: {start: 0, end: 1, step: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
