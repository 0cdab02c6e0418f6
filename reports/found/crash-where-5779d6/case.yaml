# from_exported_program: crash in torch.where when another argument is int64: TypeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [1]}
  z: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: torch.where, args: [z, x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
