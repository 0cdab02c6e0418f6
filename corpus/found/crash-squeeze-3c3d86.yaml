# AlterOpLayout: crash in squeeze after nn.conv2d (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {channels: 1, kernel_size: [1, 1]}}
  out: {op: squeeze, args: [v1], attrs: {axis: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
