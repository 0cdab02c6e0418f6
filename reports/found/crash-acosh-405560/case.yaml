# LLVM code generation: crash in acosh (float16): unknown intrinsic tirx.acosh
version: 1
source: relay
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
nodes:
  out: {op: acosh, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
