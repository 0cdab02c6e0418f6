# tir.LowerIntrin: wrong result in floor_divide after subtract when the data is int32 and another argument holds a negative value
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
constants:
  c: {dtype: int32, shape: [], data: [-3]}
  c2: {dtype: int32, shape: [], data: [5]}
nodes:
  v1: {op: subtract, args: [x, c]}
  out: {op: floor_divide, args: [v1, c2]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
