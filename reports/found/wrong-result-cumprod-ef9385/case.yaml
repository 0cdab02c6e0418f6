# from_exported_program: wrong dtype in torch.cumprod (int32)
version: 1
source: torch
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: torch.cumprod, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
