# from_exported_program: crash in F.avg_pool2d after F.avg_pool3d (float32): AttributeError: 'Type' object has no attribute 'ndim'
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.avg_pool3d, args: [x], attrs: {kernel_size: [1, 1, 1]}}
  out: {op: torch.nn.functional.avg_pool2d, args: [v1], attrs: {kernel_size: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
