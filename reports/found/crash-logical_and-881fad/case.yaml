# from_exported_program: crash in torch.logical_and when an argument is a constant: ValueError: Mismatched x3.strides on argument #0 when calling
version: 1
source: torch
inputs:
  x3: {dtype: float32, shape: [2, 1, 1, 0], data: []}
constants:
  c4: {dtype: float32, shape: [2, 1, 1, 0], data: []}
nodes:
  v5: {op: torch.logical_and, args: [x3, c4]}
outputs: [v5]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
