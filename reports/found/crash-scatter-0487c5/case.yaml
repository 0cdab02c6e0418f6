# from_exported_program: crash in torch.scatter (float32, int64): ValueError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  z: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.scatter, args: [y, z, x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
