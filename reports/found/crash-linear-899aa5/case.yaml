# from_exported_program: crash in F.linear (int64): TypeError: Binary operators must have the same datatype for both operands.  H...
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1, 1], data: [1]}
  z: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.nn.functional.linear, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
