# tir.Simplify: wrong result in add after maximum, add when another argument holds a value beyond 100 and the data is int64
version: 1
source: relay
inputs:
  x: {dtype: int64, shape: [1], data: [-9223372036854775807]}
  y: {dtype: int64, shape: [1], data: [1]}
constants:
  c: {dtype: int64, shape: [], data: [2]}
  c2: {dtype: int64, shape: [], data: [-2]}
nodes:
  v1: {op: add, args: [y, c]}
  v2: {op: maximum, args: [v1, x]}
  out: {op: add, args: [v2, c2]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
