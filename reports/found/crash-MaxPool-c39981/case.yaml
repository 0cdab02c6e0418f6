# from_onnx: crash in MaxPool after an input of dynamic shape when auto_pad is SAME_UPPER: TypeError: int() argument must be a string
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: MaxPool, args: [v1], attrs: {kernel_shape: [1], auto_pad: "SAME_UPPER"}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
