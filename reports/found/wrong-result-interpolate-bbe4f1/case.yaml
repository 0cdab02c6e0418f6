# from_exported_program: wrong result in F.interpolate (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 3, 1], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {size: [1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
