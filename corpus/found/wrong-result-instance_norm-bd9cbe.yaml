# AlterOpLayout: wrong result in nn.instance_norm after nn.conv2d (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
  y: {dtype: float32, shape: [1, 1, 1, 3], data: [1.0, 2.0, 3.0]}
  z: {dtype: float32, shape: [2, 1, 3, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0]}
  x4: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  v1: {op: nn.conv2d, args: [y, z], attrs: {kernel_size: [3, 3], padding: [1, 1], channels: 2}}
  out: {op: nn.instance_norm, args: [v1, x, x4], attrs: {axis: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
