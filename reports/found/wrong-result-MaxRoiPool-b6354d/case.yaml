# TOPI: wrong result in MaxRoiPool when the data holds a value beyond 100 and the data holds an infinity or NaN
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [2, 1, 2, 1], data: [-3.4028235e+38, -0.0, -7.0, -.inf]}
  y: {dtype: float32, shape: [1, 5], data: [1.0, 0.0, 1.0, 2.0, 3.0]}
nodes:
  out: {op: MaxRoiPool, args: [x, y], attrs: {pooled_shape: [1, 1], opset: 22}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
