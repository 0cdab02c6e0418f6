# from_exported_program: wrong result in torch.add (float32, alpha)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.add, args: [x], attrs: {other: 1, alpha: 0.5}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
