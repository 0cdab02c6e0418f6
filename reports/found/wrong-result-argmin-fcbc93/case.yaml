# LegalizeOps: wrong result in argmin when the data holds the highest value of its dtype
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [3.4028235e+38]}
nodes:
  out: {op: relax.argmin, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
