# tir.Simplify: wrong result in greater_equal after negative when the data holds the lowest value of its dtype
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [-2147483648]}
  y: {dtype: int32, shape: [1], data: [-1]}
nodes:
  v1: {op: negative, args: [y]}
  out: {op: greater_equal, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
