# Relay: crash in bitwise_not after an input of dynamic shape (int32): TypeError: missing a required argument: 'ndim'
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: bitwise_not, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
