# FoldConstant: varying result in F.linear when the pass DataflowUseInplaceCalls is applied
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1], data: [1.0]}
  c2: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.linear, args: [c, c2, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DataflowUseInplaceCalls]}
