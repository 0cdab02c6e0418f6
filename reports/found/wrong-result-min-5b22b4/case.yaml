# LegalizeOps: wrong result in min when the data holds an infinity or NaN
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [.inf]}
nodes:
  out: {op: relax.min, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
