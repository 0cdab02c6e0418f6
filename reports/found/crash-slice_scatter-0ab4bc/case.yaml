# from_exported_program: crash in torch.slice_scatter (float32, end): TypeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.slice_scatter, args: [x, y], attrs: {end: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
