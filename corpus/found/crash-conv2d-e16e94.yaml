# Relay: crash in nn.conv2d after argmax, an input of dynamic shape (float32, int32): a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: int32, shape: [1, 1, 1, 1], data: [1]}
nodes:
  v1: {op: dynamic, args: [x]}
  v2: {op: argmax, args: [v1], attrs: {axis: [1], keepdims: true}}
  out: {op: nn.conv2d, args: [v2, y], attrs: {channels: 1, kernel_size: [1, 1], padding: [0, 0, 0, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
