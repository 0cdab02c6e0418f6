# bytecode, compiled: crash in reshape after call (float32): TypeError: Reshape requires the input data to be Tensor
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [2, 4], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]}
nodes:
  v1: {op: call, args: [x]}
  out: {op: reshape, args: [v1], attrs: {newshape: [8]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
