# LegalizeOps: wrong result in grad.max_pool2d_backward when another argument holds a negative value
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 6, 1], data: [-1.0, -2.0, -3.0, -4.0, -5.0, -6.0]}
  y: {dtype: float32, shape: [1, 1, 5, 1], data: [1.0, 2.0, 3.0, 4.0, 5.0]}
nodes:
  out: {op: relax.grad.max_pool2d_backward, args: [y, x], attrs: {pool_size: [3, 3], padding: [1, 1, 0,
        1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
