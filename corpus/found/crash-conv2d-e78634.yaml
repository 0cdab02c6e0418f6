# AlterOpLayout: crash in nn.conv2d after nn.bias_add, nn.conv2d when the opt level is above 3
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 3, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]}
  z: {dtype: float32, shape: [3, 1, 3, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0, 24.0, 25.0, 26.0, 27.0]}
  x4: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
  x5: {dtype: float32, shape: [1, 1, 3, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [3, 3], padding: [1, 1], channels: 1}}
  v2: {op: nn.conv2d, args: [x, z], attrs: {kernel_size: [3, 3], padding: [1, 1], channels: 3}}
  v3: {op: nn.bias_add, args: [v2, x4]}
  out: {op: nn.conv2d, args: [x, x5], attrs: {kernel_size: [3, 3], padding: [1, 1], channels: 1}}
outputs: [v1, v3, out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 4}
