# from_exported_program: wrong result in F.avg_pool2d (float32, divisor_override)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.avg_pool2d, args: [x], attrs: {kernel_size: [1, 2], padding: [0, 1], divisor_override: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
