# LegalizeOps: wrong result in nn.max_pool2d when the data holds an infinity or NaN
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 3], data: [0.0, -.inf, -1.0]}
nodes:
  out: {op: relax.nn.max_pool2d, args: [x], attrs: {layout: "NCHW3c"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
