# Relay: wrong result in max when the data holds an infinity or NaN
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [-.inf]}
nodes:
  out: {op: max, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
