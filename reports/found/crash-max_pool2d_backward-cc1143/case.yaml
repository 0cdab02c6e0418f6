# LegalizeOps: crash in grad.max_pool2d_backward when the data is bfloat16
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: bfloat16, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.grad.max_pool2d_backward, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
