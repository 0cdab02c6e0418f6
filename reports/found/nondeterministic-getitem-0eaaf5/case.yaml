# from_exported_program: varying result in torch.Tensor.__getitem__ when index is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.Tensor.__getitem__, args: [x], attrs: {index: [-2]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
