# LegalizeOps: wrong dtype in eye_like (float32, to int32)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: relax.eye_like, args: [x], attrs: {dtype: "int32"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
