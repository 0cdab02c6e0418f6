# from_exported_program: wrong dtype in torch.add when the data is bool
version: 1
source: torch
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: torch.add, args: [x], attrs: {other: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
