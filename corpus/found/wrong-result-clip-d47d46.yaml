# tir.Simplify: wrong result in clip after cast when a_min is negative and the data is uint32
version: 1
source: relay
inputs:
  x: {dtype: uint32, shape: [1], data: [4294960155]}
nodes:
  v1: {op: cast, args: [x], attrs: {dtype: "int32"}}
  out: {op: clip, args: [v1], attrs: {a_min: -100.0, a_max: 300.0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
