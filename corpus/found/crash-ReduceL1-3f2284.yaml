# from_onnx: crash in ReduceL1 (float32): TypeError: sum() got multiple values for argument 'axis'
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: ReduceL1, args: [x], attrs: {axes: []}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
