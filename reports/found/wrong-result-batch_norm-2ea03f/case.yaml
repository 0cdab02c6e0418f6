# from_exported_program: wrong result in F.batch_norm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [-1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.batch_norm, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
