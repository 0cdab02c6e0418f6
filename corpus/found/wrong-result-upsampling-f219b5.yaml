# TOPI: wrong result in nn.upsampling when the data holds a value beyond 100 and the data is a signed integer
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1, 1, 1, 1], data: [1073741831]}
nodes:
  out: {op: nn.upsampling, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
