# from_exported_program: wrong dtype in torch.add when the data is not a float
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.add, args: [x], attrs: {other: 0.5}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
