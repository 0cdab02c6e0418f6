# from_exported_program: wrong result in torch.Tensor.__setitem__ (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: torch.Tensor.__setitem__, args: [x, y], attrs: {index: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
