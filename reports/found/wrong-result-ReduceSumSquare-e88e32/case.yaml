# from_onnx: wrong result in ReduceSumSquare (float32, noop_with_empty_axes)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: ReduceSumSquare, args: [x], attrs: {noop_with_empty_axes: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
