# LegalizeOps: wrong result in MaxPool when the data holds an infinity or NaN
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [-.inf]}
nodes:
  out: {op: MaxPool, args: [x], attrs: {kernel_shape: [2, 1], pads: [0, 0, 1, 0]}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
