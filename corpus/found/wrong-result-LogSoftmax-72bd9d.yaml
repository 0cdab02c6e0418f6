# from_onnx: wrong result in LogSoftmax when the data holds a negative value
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [2], data: [-2.0, -100.0]}
nodes:
  out: {op: LogSoftmax, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
