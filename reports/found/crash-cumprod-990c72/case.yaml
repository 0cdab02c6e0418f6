# from_exported_program: crash in torch.cumprod when the data is a scalar: IndexError: Index out of range. size: 0, got index 0
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.cumprod, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
