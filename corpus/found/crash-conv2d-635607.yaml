# AlterOpLayout: crash in nn.conv2d after let, nn.conv2d (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  x4: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, z], attrs: {channels: 1, kernel_size: [1, 1]}}
  v2: {op: let, args: [y, v1]}
  out: {op: nn.conv2d, args: [v2, x4], attrs: {channels: 1, kernel_size: [1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
