# DataflowUseInplaceCalls: crash in add after negative when an argument is a constant: ValueError: In-place index 0 is out of range
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: relax.negative, args: [x]}
  out: {op: relax.add, args: [c, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DataflowUseInplaceCalls]}
