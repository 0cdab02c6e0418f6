# TOPI: wrong result in image.resize2d when the data is uint64 and the data holds a value beyond 100
version: 1
source: relay
inputs:
  x: {dtype: uint64, shape: [1, 1, 1, 1], data: [18446744073709551614]}
nodes:
  out: {op: image.resize2d, args: [x], attrs: {size: [1, 1], method: "nearest_neighbor", rounding_method: "round_prefer_floor"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
