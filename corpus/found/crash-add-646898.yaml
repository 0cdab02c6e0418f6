# SimplifyExpr: crash in add after sum, nn.dense (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: nn.dense, args: [x, y]}
  v2: {op: sum, args: [v1], attrs: {axis: [-1], keepdims: true}}
  v3: {op: sum, args: [v1], attrs: {axis: [-1], keepdims: true}}
  out: {op: add, args: [v2, v3]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
