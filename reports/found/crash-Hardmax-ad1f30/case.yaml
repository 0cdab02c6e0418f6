# from_onnx: crash in Hardmax after an input of dynamic shape (float32): TypeError: Mismatched type on argument #3 when calling
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: Hardmax, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
