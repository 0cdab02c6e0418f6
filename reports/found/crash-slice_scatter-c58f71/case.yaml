# from_exported_program: crash in torch.slice_scatter (float32, step): TypeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [7], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]}
nodes:
  out: {op: torch.slice_scatter, args: [y, x], attrs: {start: 6, step: 2}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
