# debug, graph, vm: wrong result in image.resize3d (float32, layout)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: image.resize3d, args: [x], attrs: {size: [2, 2, 2], layout: "NDHWC", coordinate_transformation_mode: "tf_crop_and_resize",
      roi: [0.7029702970297029, 0.36633663366336633, 0.039603960396039604, 1.1386138613861385, 0.48514851485148514,
        0.40594059405940597]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, disabled_passes: [tir.CommonSubexprElimTIR]}
