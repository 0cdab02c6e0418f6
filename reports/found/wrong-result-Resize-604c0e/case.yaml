# from_onnx: wrong result in Resize (float32, mode)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: Resize, args: [x], attrs: {mode: "linear", scales: [1.0, 1.0, 0.8]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
