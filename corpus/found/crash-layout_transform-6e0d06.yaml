# SimplifyExpr: crash in layout_transform after layout_transform (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: layout_transform, args: [x], attrs: {src_layout: "NCHW1c", dst_layout: "NHWC"}}
  out: {op: layout_transform, args: [v1], attrs: {src_layout: "NCHW", dst_layout: "CHWN1n"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
