# opencl: crash in acos (float32): the kernel does not compile
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: acos, args: [x]}
outputs: [out]
run: {targets: [opencl], executors: [debug, graph, vm], opt_level: 3}
