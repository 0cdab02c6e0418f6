# from_onnx: crash in LRN (float32): ValueError: In relax.divide
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: LRN, args: [x], attrs: {size: 2}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
