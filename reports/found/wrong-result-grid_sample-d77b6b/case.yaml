# from_exported_program: wrong shape in F.grid_sample (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.grid_sample, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
