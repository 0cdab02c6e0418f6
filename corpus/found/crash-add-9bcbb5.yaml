# AlterOpLayout: crash in add after nn.avg_pool2d, nn.conv3d (float32): Check failed: (mapping[c - 'A'] != -1) is false
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1, 1, 1, 8], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]}
nodes:
  v1: {op: nn.conv3d, args: [x, z], attrs: {channels: 8, kernel_size: [1, 1, 1], data_layout: "NDHWC",
      kernel_layout: "DHWIO"}}
  v2: {op: nn.avg_pool2d, args: [v1], attrs: {layout: "NCHW8c"}}
  out: {op: add, args: [v2, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
