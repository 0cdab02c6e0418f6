# from_exported_program: wrong result in torch.std (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.std, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
