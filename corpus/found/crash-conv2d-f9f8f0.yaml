# debug: crash in qnn.conv2d (int8)
version: 1
source: relay
inputs:
  x: {dtype: int8, shape: [1, 32, 1, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
      17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]}
  y: {dtype: int8, shape: [8, 4, 1, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
      17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]}
nodes:
  out: {op: qnn.conv2d, args: [x, y], attrs: {input_scale: 0.05, input_zero_point: 0, kernel_scale: 0.1,
      kernel_zero_point: 1, channels: 8, kernel_size: [1, 1], groups: 8}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
