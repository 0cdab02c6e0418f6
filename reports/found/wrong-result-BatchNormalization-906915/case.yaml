# TOPI: wrong result in BatchNormalization (float32)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
  x5: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: BatchNormalization, args: [x, y, z, x4, x5], attrs: {training_mode: 1, outputs: 3}, item: 2}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
