# from_exported_program: wrong result in torch.Tensor.__getitem__ (int64, float32)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [-1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.__getitem__, args: [y, x], attrs: {index: ["tensor"]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
