# from_exported_program: crash in F.adaptive_avg_pool1d (float32): TypeError: The input Expr of shape_of should be a Tensor
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.adaptive_avg_pool1d, args: [x], attrs: {output_size: [2]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
