# TOPI: wrong result in vision.roi_pool when the data holds an infinity or NaN
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [4, 1, 1, 5], data: [2.0, -3.4028235e+38, 0.0, -1.0, 2.0, 0.0, -0.0, -4.0,
      4.0, -3.0, 2.0, 4.0, -2.0, -1.0, -3.4028235e+38, 3.0, 1.0, 0.0, 0.0, -.inf]}
  y: {dtype: float32, shape: [1, 5], data: [3.0, 4.0, 0.0, 5.0, 1.0]}
nodes:
  out: {op: relax.vision.roi_pool, args: [x, y], attrs: {pooled_size: 1, spatial_scale: 1.0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
