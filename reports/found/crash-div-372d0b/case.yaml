# from_exported_program: crash in torch.div (float32, int64, rounding_mode): TypeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.div, args: [x, y], attrs: {rounding_mode: "trunc"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
