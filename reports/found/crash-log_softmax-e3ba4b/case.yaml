# from_exported_program: crash in F.log_softmax when the data is a scalar: ValueError: In relax.nn.log_softmax
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.log_softmax, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
