# TOPI: wrong result in image.resize3d when the data holds a value beyond 100 and the data is int64
version: 1
source: relay
inputs:
  x: {dtype: int64, shape: [1, 1, 1, 1, 1], data: [4294967256]}
nodes:
  out: {op: image.resize3d, args: [x], attrs: {size: [1, 1, 1], method: "nearest_neighbor", rounding_method: "round_prefer_ceil"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
