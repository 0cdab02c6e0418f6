# debug, vm: crash in concatenate (float32, empty): SIGABRT
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [0, 2, 2], data: []}
  y: {dtype: float32, shape: [0, 2, 2], data: []}
nodes:
  out: {op: concatenate, args: [x, y], attrs: {axis: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
