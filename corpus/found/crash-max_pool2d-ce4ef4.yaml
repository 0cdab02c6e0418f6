# AlterOpLayout: crash in nn.max_pool2d after nn.conv2d when layout is NHWC: the module is ill-typed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], channels: 2}}
  out: {op: nn.max_pool2d, args: [v1], attrs: {layout: "NHWC"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
