# graph, vm: wrong result in qnn.conv2d when another argument holds a negative value and the data holds a value beyond 100
version: 1
source: relay
inputs:
  x: {dtype: int8, shape: [1, 2, 1, 1], data: [-89, -97]}
  y: {dtype: uint8, shape: [1, 2, 1, 1], data: [253, 253]}
nodes:
  out: {op: qnn.conv2d, args: [y, x], attrs: {input_scale: 0.03, input_zero_point: 0, kernel_scale: 0.1,
      kernel_zero_point: 0, channels: 1, kernel_size: [1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, host_cpu: true}
