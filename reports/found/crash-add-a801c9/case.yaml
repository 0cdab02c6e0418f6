# from_exported_program: crash in torch.add after F.avg_pool2d (float32): TypeError: Please convert 0 with `const` first
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.avg_pool2d, args: [x], attrs: {kernel_size: [1, 1]}}
  out: {op: torch.add, args: [v1], attrs: {other: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
