# from_onnx: crash in PRelu when the data is a signed integer: TypeError: Prelu requires the input tensor to have float dtype
version: 1
source: onnx
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: PRelu, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
