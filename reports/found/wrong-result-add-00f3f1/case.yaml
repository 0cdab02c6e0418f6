# from_exported_program: wrong dtype in torch.add when another argument is float64 and another argument is a scalar
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float64, shape: [], data: [1.0]}
nodes:
  out: {op: torch.add, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
