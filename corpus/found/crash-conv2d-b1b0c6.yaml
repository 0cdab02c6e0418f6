# Legalize: crash in nn.conv2d when the target is the host's CPU and the data is int8: data types uint8 and int32 do not match in BroadcastRel
version: 1
source: relay
inputs:
  x: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}
  y: {dtype: int8, shape: [1, 1, 1, 1], data: [1]}
nodes:
  out: {op: nn.conv2d, args: [x, y], attrs: {channels: 1, kernel_size: [1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, host_cpu: true}
