# TOPI: wrong result in image.resize3d when the data holds a value beyond 100 and the data is a signed integer
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1, 1, 1, 1, 1], data: [-2147483647]}
nodes:
  out: {op: relax.image.resize3d, args: [x], attrs: {size: [1, 1, 1], method: "nearest_neighbor", rounding_method: "floor"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
