# from_onnx: wrong result in IsInf when detect_positive is given and the data holds an infinity or NaN
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [.inf]}
nodes:
  out: {op: IsInf, args: [x], attrs: {detect_positive: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
