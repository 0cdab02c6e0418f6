# TOPI: crash in nn.prelu after an input of dynamic shape (float32): ValueError: Expect value to be constant int
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: relax.nn.prelu, args: [y, v1], attrs: {axis: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
