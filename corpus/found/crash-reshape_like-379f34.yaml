# AlterOpLayout: crash in reshape_like after sum, nn.max_pool2d (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 3], data: [1.0, 2.0, 3.0]}
  y: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  v1: {op: nn.max_pool2d, args: [x], attrs: {layout: "NCHW3c"}}
  v2: {op: sum, args: [v1], attrs: {axis: [1]}}
  out: {op: reshape_like, args: [v2, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
