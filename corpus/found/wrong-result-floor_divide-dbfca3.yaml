# tir.VectorizeLoop: wrong result in floor_divide after add when the data is int32
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [2], data: [1, 2]}
constants:
  c: {dtype: int32, shape: [], data: [2]}
  c2: {dtype: int32, shape: [], data: [4]}
nodes:
  v1: {op: add, args: [x, c]}
  out: {op: floor_divide, args: [v1, c2]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
