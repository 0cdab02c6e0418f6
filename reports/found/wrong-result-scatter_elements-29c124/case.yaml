# TOPI: wrong result in scatter_elements when the arguments differ in shape
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 2, 2], data: [1.0, 2.0, 3.0, 4.0]}
  y: {dtype: int32, shape: [1, 2, 1], data: [0, 0]}
  z: {dtype: float32, shape: [1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: relax.scatter_elements, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
