# from_exported_program: crash in torch.mean when dim is given and the data is a scalar: ValueError: In relax.mean, the input axis 0 is out of range
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.mean, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
