# RewriteDataflowReshape: crash in transpose when a tensor is empty: ValueError
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [0, 1], data: []}
nodes:
  out: {op: transpose, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
