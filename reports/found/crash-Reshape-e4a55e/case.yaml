# from_onnx: crash in Reshape after Gather, Shape (int64, float32): TypeError: Reshape requires the input data to be Tensor
version: 1
source: onnx
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: Shape, args: [y]}
  v2: {op: Gather, args: [v1], attrs: {indices: 0}}
  out: {op: Reshape, args: [v2, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
