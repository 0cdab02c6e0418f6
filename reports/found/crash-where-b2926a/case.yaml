# from_fx: crash in torch.where (float32, uint8): KeyError: 1.0
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: uint8, shape: [1], data: [1]}
nodes:
  out: {op: torch.where, args: [y, x], attrs: {other: 1.0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
