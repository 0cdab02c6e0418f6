# from_onnx: crash in Upsample (float32): TypeError: object of type 'NoneType' has no len()
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: Upsample, args: [x], attrs: {scales: [2.0], opset: 9}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
