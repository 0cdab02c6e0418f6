# from_fx: wrong shape in F.max_pool2d (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.max_pool2d, args: [x], attrs: {kernel_size: [1, 2], ceil_mode: true}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
