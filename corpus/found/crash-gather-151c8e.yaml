# Relay: crash in gather after an input of dynamic shape when axis is negative: a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: gather, args: [y, v1], attrs: {axis: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
