# from_fx: crash in torch.scatter (float32, int64): KeyError: 0
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: torch.scatter, args: [x, y], attrs: {dim: 0, value: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
