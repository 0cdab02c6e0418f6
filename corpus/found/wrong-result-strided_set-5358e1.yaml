# TOPI: wrong result in strided_set when end is negative
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: strided_set, args: [x, y], attrs: {begin: [0], end: [-3], strides: [-3]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
