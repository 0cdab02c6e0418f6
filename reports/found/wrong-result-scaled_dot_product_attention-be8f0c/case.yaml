# from_exported_program: wrong dtype in F.scaled_dot_product_attention when the data is float64
version: 1
source: torch
inputs:
  x: {dtype: float64, shape: [1, 1], data: [1.0]}
  y: {dtype: float64, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.scaled_dot_product_attention, args: [x, y, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
