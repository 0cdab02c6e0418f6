# TOPI: wrong result in image.resize2d when coordinate_transformation_mode is asymmetric and rounding_method is ceil
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: image.resize2d, args: [x], attrs: {size: [1, 4], layout: "NCHW1c", method: "nearest_neighbor",
      coordinate_transformation_mode: "asymmetric", rounding_method: "ceil"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
