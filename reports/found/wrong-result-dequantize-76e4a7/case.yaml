# LegalizeOps: wrong result in dequantize when another argument is uint32 and the data is a signed integer
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: uint32, shape: [1], data: [33]}
nodes:
  out: {op: relax.dequantize, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
