# vm: crash in add after an input of dynamic shape when the opt level is below 3 and the data is a scalar: a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: add, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 1}
