# graph: crash in add after tuple when the opt level is below 3 and nested is True: a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: tuple, args: [y, y], attrs: {nested: true}}
  out: {op: add, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 1}
