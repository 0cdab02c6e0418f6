# TOPI: wrong result in image.resize3d when layout is NDHWC
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: image.resize3d, args: [x], attrs: {size: [2, 2, 2], layout: "NDHWC", coordinate_transformation_mode: "tf_crop_and_resize",
      roi: [0.7, 0.4, 0.04, 1.0, 0.5, 0.4]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, disabled_passes: [tir.CommonSubexprElimTIR]}
