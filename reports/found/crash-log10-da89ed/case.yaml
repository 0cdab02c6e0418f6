# from_exported_program: crash in torch.log10 when the data is not a float: TypeError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.log10, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
