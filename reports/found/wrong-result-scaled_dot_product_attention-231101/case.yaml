# from_exported_program: wrong result in F.scaled_dot_product_attention (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
  z: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.scaled_dot_product_attention, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
