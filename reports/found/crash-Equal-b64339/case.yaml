# LLVM code generation: crash in Equal when the data is bool: LLVM module verification failed
version: 1
source: onnx
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
  y: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: Equal, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
