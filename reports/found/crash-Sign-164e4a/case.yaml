# TOPI: crash in Sign when the data is uint8: cannot make uint from negative value -1
version: 1
source: onnx
inputs:
  x: {dtype: uint8, shape: [1], data: [1]}
nodes:
  out: {op: Sign, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
