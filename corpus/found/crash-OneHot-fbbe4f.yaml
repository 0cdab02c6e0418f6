# from_onnx: crash in OneHot (float32)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: OneHot, args: [x], attrs: {depth: 1.0, values: [0.0, 1.0]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
