# SimplifyExpr: crash in layout_transform after layout_transform (float32): the module is ill-typed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 4], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  v1: {op: layout_transform, args: [x], attrs: {src_layout: "NHWC", dst_layout: "NCHW4c"}}
  out: {op: layout_transform, args: [v1], attrs: {src_layout: "NCHW4c", dst_layout: "NCHW2c"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
