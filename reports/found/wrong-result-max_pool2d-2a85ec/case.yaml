# LegalizeOps: wrong result in F.max_pool2d when the data holds an infinity or NaN
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [-.inf]}
nodes:
  out: {op: torch.nn.functional.max_pool2d, args: [x], attrs: {kernel_size: [1, 2], stride: [1, 1], padding: [
        0, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
