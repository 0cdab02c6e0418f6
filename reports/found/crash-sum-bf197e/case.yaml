# from_exported_program: crash in torch.sum when dim is given and the data is a scalar: ValueError: In relax.sum, the input axis 0 is out of range
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.sum, args: [x], attrs: {dim: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
