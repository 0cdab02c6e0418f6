# AlterOpLayout: crash in sum after nn.conv2d when exclude is True: Invalid layout N1c: missing axis 67
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], channels: 1}}
  out: {op: sum, args: [v1], attrs: {axis: [0], exclude: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
