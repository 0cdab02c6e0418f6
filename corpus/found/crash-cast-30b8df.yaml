# graph, vm: crash in cast after negative, ones_like when dtype is bool: cannot make uint from negative value -1
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: ones_like, args: [x]}
  v2: {op: negative, args: [v1]}
  out: {op: cast, args: [v2], attrs: {dtype: "bool"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
