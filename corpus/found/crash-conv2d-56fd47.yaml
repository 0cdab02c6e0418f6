# debug: crash in qnn.conv2d when the target is the host's CPU and the arguments differ in dtype: IndexError: list index out of range
version: 1
source: relay
inputs:
  x: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}
  y: {dtype: uint8, shape: [1, 1, 1, 1], data: [1]}
nodes:
  out: {op: qnn.conv2d, args: [y, x], attrs: {input_scale: 0.03, input_zero_point: 0, kernel_scale: 0.1,
      kernel_zero_point: 0, channels: 1, kernel_size: [1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, host_cpu: true}
