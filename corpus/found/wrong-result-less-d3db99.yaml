# tir.Simplify: wrong result in less after subtract when the data is int32 and an argument is a constant
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [-2147483647]}
  y: {dtype: int32, shape: [1], data: [-7]}
  z: {dtype: int32, shape: [1], data: [-7]}
constants:
  c: {dtype: int32, shape: [], data: [1]}
nodes:
  v1: {op: subtract, args: [z, x]}
  v2: {op: subtract, args: [y, v1]}
  out: {op: less, args: [v2, c]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
