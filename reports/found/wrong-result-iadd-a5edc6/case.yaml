# from_exported_program: wrong result in torch.Tensor.__iadd__ when index is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.__iadd__, args: [x], attrs: {other: 2.0, index: [-1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
