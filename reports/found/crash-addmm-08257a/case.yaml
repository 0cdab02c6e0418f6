# from_exported_program: crash in torch.addmm when the data is not float32: TypeError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1, 1], data: [1]}
  y: {dtype: int64, shape: [1, 1], data: [1]}
  z: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.addmm, args: [z, x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
