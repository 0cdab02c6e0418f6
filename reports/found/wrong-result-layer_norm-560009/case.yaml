# LegalizeOps: wrong result in nn.layer_norm when scale is False
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  z: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.nn.layer_norm, args: [x, y, z], attrs: {axes: [0], scale: false}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
