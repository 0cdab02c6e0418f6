# AlterOpLayout: crash in nn.conv2d after nn.conv2d when the opt level is above 3: the module is ill-typed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [4, 1, 1, 1], data: [1.0, 2.0, 3.0, 4.0]}
  z: {dtype: float32, shape: [4, 1, 1, 1], data: [1.0, 2.0, 3.0, 4.0]}
  x4: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], padding: [1, 1], channels: 4}}
  v2: {op: nn.conv2d, args: [x, z], attrs: {kernel_size: [1, 1], padding: [1, 1], channels: 4}}
  out: {op: nn.conv2d, args: [x, x4], attrs: {kernel_size: [1, 1], padding: [1, 1], channels: 2}}
outputs: [v1, v2, out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 4}
