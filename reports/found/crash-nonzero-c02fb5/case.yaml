# ConvertLayout: crash in nonzero (int32): Cannot convert when exactly one of the layouts is unknown
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: relax.nonzero, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout/channels-first]}
