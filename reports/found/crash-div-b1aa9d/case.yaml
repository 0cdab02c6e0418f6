# from_fx: crash in torch.div when the arguments differ in dtype: TypeError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.div, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
