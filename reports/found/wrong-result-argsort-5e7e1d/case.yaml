# TOPI: wrong result in argsort when the data is bfloat16
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.argsort, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
