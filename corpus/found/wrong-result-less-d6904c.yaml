# tir.Simplify: wrong result in less after negative when the data is int32 and the data holds a value beyond 100
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [2147483646]}
  y: {dtype: int32, shape: [1], data: [4]}
nodes:
  v1: {op: negative, args: [x]}
  out: {op: less, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
