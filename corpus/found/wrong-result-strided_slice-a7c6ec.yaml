# Relay: wrong shape in strided_slice after an input of dynamic shape when begin is negative
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: strided_slice, args: [v1], attrs: {begin: [-3], end: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
