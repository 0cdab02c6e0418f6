# bytecode, compiled: crash in reshape after call (float32): TypeError: Reshape requires the input data to be Tensor
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: call, args: [x]}
  out: {op: relax.reshape, args: [v1], attrs: {shape: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
