# Relay: crash in nn.conv2d after an input of dynamic shape (float32): a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: nn.conv2d, args: [v1, y], attrs: {channels: 1, kernel_size: [1, 1], padding: [0, 0, 1, 0]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
