# LegalizeOps: wrong result in nn.layer_norm when center is False
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: nn.layer_norm, args: [y, z, x], attrs: {center: false}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
