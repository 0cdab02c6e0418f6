# Relay: wrong shape in dyn.expand_dims when another argument holds a negative value
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: int32, shape: [], data: [-1]}
nodes:
  out: {op: dyn.expand_dims, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
