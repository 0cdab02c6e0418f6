# debug, graph, vm: wrong result in cast (float64, to float16)
version: 1
source: relay
inputs:
  x: {dtype: float64, shape: [1], data: [1.0]}
nodes:
  out: {op: cast, args: [x], attrs: {dtype: "float16"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
