# from_fx: crash in torch.Tensor.T after torch.neg (float32): AttributeError: 'DataflowVar' object has no attribute 'T'
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: torch.neg, args: [x]}
  out: {op: torch.Tensor.T, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
