# from_exported_program: wrong result in torch.Tensor.__getitem__ when index is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.Tensor.__getitem__, args: [x, y], attrs: {index: ["tensor", -1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
