# LegalizeOps: crash in argmax when the data is bfloat16
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.argmax, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
