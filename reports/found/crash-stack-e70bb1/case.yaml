# from_exported_program: crash in torch.stack when the arguments differ in dtype: TypeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.stack, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
