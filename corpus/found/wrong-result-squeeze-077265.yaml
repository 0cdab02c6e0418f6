# Relay: wrong shape in dyn.squeeze when another argument holds a negative value
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  y: {dtype: int32, shape: [1], data: [-2]}
nodes:
  out: {op: dyn.squeeze, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
