# LegalizeOps: wrong shape in median when keepdims is True
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: relax.median, args: [x], attrs: {keepdims: true}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
