# Relay: crash in nn.conv2d after take, an input of dynamic shape (int32, float32): a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  v2: {op: take, args: [y, v1], attrs: {axis: 0}}
  out: {op: nn.conv2d, args: [v2, z], attrs: {channels: 1, kernel_size: [1, 1], padding: [1, 0, 0, 0]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
