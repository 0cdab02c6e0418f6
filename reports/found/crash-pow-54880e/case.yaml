# from_exported_program: crash in torch.pow when the data is not a float: power only applies to float
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.pow, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
