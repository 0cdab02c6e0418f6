# TOPI: crash in power when the data is bfloat16: power only applies to float
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [1], data: [1.0]}
  y: {dtype: bfloat16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.power, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
