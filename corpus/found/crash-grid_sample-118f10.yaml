# graph: crash in image.grid_sample after reshape (float32): SIGABRT
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [4], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  v1: {op: reshape, args: [x], attrs: {newshape: [1, 2, 2, 1]}}
  out: {op: image.grid_sample, args: [v1, v1], attrs: {align_corners: false}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
