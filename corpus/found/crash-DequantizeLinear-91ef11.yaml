# from_onnx: crash in DequantizeLinear (int32, float32): ValueError: not enough values to unpack (expected 3, got 2)
version: 1
source: onnx
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: DequantizeLinear, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
