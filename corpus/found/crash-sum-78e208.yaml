# AlterOpLayout: crash in sum after nn.conv2d when exclude is True: Input shape mismatch at index 4
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], channels: 2}}
  out: {op: sum, args: [v1], attrs: {axis: [0], keepdims: true, exclude: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
