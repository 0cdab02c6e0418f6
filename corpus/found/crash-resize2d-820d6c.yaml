# LLVM code generation: crash in image.resize2d (float32): LLVM module verification failed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: image.resize2d, args: [x], attrs: {size: [1, 2]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
