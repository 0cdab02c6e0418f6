# debug, vm: crash in gather after dynamic (int32, float32): Assert fail: shape_p0[0] == shape_p1[0], data and indices size at non-gather...
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: gather, args: [y, v1], attrs: {axis: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
