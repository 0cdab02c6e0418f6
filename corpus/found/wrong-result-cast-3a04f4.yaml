# SimplifyExpr: wrong result in cast after cast, clip when the data holds a fraction and dtype is float32
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [3.5]}
nodes:
  v1: {op: clip, args: [x], attrs: {a_min: 0.0, a_max: 300.0}}
  v2: {op: cast, args: [v1], attrs: {dtype: "int32"}}
  out: {op: cast, args: [v2], attrs: {dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
