# tir.LowerIntrin: wrong result in subtract after multiply, floor_divide, add when the data is int32
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
constants:
  c: {dtype: int32, shape: [], data: [53]}
  c2: {dtype: int32, shape: [], data: [5]}
  c3: {dtype: int32, shape: [], data: [5]}
nodes:
  v1: {op: add, args: [x, c]}
  v2: {op: floor_divide, args: [v1, c2]}
  v3: {op: multiply, args: [v2, c3]}
  out: {op: subtract, args: [x, v3]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
