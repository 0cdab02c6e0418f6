# LegalizeOps: wrong result in nn.group_norm when scale is False
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1], data: [-1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: nn.group_norm, args: [x, y, z], attrs: {num_groups: 1, scale: false}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
