# from_onnx: crash in EyeLike (float32, to int64): ValueError: dtype mismatch between input (float32) and attribute
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: EyeLike, args: [x], attrs: {dtype: "int64"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
