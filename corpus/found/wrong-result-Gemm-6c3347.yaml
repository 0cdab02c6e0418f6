# from_onnx: wrong result in Gemm after an input of dynamic shape (float32)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: Gemm, args: [y, v1], attrs: {transB: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
