# ConvertLayout: crash in torch.Tensor.permute when dims is negative: Invalid layout D?AB
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.permute, args: [x], attrs: {dims: [3, -2, 0, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout/channels-first]}
