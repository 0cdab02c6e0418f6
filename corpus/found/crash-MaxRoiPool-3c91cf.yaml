# LLVM code generation: crash in MaxRoiPool (float32): LLVM module verification failed
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 5], data: [1.0, 2.0, 3.0, 4.0, 5.0]}
nodes:
  out: {op: MaxRoiPool, args: [x, y], attrs: {pooled_shape: [1, 2]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
