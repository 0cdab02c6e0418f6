# from_onnx: crash in Constant: ValueError: no value in Constant
version: 1
source: onnx
nodes:
  out: {op: Constant, attrs: {value_ints: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
