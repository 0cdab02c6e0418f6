# from_onnx: crash in Elu when the data is float64: TypeError
version: 1
source: onnx
inputs:
  x: {dtype: float64, shape: [1], data: [1.0]}
nodes:
  out: {op: Elu, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
