# from_exported_program: crash in torch.clamp when the data is not a float: RuntimeError: Cannot convert infinity to BigInt
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.clamp, args: [x], attrs: {min: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
