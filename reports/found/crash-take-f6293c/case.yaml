# from_exported_program: crash in torch.take (int64, float32): ValueError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.take, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
