# Relay: wrong result in cast when dtype is float16 and the data is float64
version: 1
source: relay
inputs:
  x: {dtype: float64, shape: [1], data: [1.0]}
nodes:
  out: {op: cast, args: [x], attrs: {dtype: "float16"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
