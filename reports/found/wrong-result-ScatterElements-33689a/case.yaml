# TOPI: wrong result in ScatterElements (float32, int64)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [3, 2, 2], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0]}
  y: {dtype: int64, shape: [1, 2, 1], data: [1, 2]}
  z: {dtype: float32, shape: [1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: ScatterElements, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
