# CombineParallelConv2d: crash in call after nn.conv2d when the arguments differ in shape and the opt level is above 3: Downcast from relay.Var to Op failed.
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [y, z], attrs: {channels: 1, kernel_size: [1, 1]}}
  out: {op: call, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 4}
