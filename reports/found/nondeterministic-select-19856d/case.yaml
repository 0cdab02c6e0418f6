# from_exported_program: varying result in torch.select when index is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.select, args: [x], attrs: {dim: 0, index: -3}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
