# LegalizeOps: wrong result in index_tensor when another argument holds a negative value
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int32, shape: [1], data: [-1]}
nodes:
  out: {op: relax.index_tensor, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
