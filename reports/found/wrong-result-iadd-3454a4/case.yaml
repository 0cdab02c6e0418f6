# from_exported_program: wrong result in torch.Tensor.__iadd__ (float32, index)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.Tensor.__iadd__, args: [y, x], attrs: {index: [[1, null, null]]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
