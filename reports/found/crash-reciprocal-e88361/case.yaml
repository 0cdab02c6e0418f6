# DataflowUseInplaceCalls: crash in torch.reciprocal after torch.add (float32): ValueError: In-place index 0 is out of range
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: torch.add, args: [x, y]}
  out: {op: torch.reciprocal, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DataflowUseInplaceCalls]}
