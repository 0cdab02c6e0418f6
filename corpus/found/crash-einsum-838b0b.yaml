# AlterOpLayout: crash in einsum after nn.conv2d when the opt level is above 3: Cannot broadcast extents 6 and 3
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [3, 1, 1, 1], data: [1.0, 2.0, 3.0]}
  z: {dtype: float32, shape: [3, 1, 1, 1], data: [1.0, 2.0, 3.0]}
  x4: {dtype: float32, shape: [3, 1, 1, 1], data: [1.0, 2.0, 3.0]}
  x5: {dtype: float32, shape: [3, 1, 1], data: [1.0, 2.0, 3.0]}
  x6: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], channels: 3}}
  v2: {op: nn.conv2d, args: [x, z], attrs: {kernel_size: [1, 1], channels: 3}}
  v3: {op: nn.conv2d, args: [x, x4], attrs: {kernel_size: [1, 1], channels: 3}}
  out: {op: einsum, args: [v2, x5, x6], attrs: {equation: "abcd,bcd,z->z"}}
outputs: [v1, out, v3]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 4}
