# LLVM code generation: crash in Atan when the data is float16: unknown intrinsic tirx.atan
version: 1
source: onnx
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
nodes:
  out: {op: Atan, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
