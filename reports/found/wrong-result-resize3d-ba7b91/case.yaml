# TOPI: wrong result in image.resize3d when layout is NDHWC
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  out: {op: relax.image.resize3d, args: [x], attrs: {size: [2, 2, 2], layout: "NDHWC", coordinate_transformation_mode: "tf_crop_and_resize",
      roi: [-0.08, 0.4, 0.7, 0.9, 0.8, 0.7]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
