# from_exported_program: wrong dtype in torch.Tensor.new_zeros (float32, to int64)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.new_zeros, args: [x], attrs: {size: [], dtype: "int64"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
