# from_fx: crash in torch.add after F.max_pool2d when an argument is a constant: ValueError: value has to be scalar or Tensor
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 2], data: [1.0, 2.0]}
constants:
  c: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.max_pool2d, args: [x], attrs: {kernel_size: 2, padding: [1, 0]}}
  out: {op: torch.add, args: [v1, c]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
