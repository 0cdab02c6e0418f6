# Relax: crash in negative after call (float32): ValueError: Argument 0 type mismatch
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: call, args: [x]}
  out: {op: relax.negative, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
