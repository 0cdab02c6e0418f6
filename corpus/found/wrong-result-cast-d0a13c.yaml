# SimplifyExpr: wrong result in cast after cast when the data is int8 and dtype is float32
version: 1
source: relay
inputs:
  x: {dtype: int8, shape: [1], data: [-1]}
nodes:
  v1: {op: cast, args: [x], attrs: {dtype: "uint8"}}
  out: {op: cast, args: [v1], attrs: {dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
