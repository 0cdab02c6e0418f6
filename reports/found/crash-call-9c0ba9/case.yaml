# InlinePrivateFunctions: crash in call (float32): ValueError: GlobalVar I.GlobalVar("main_gv") is not defined.
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: call, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [LambdaLift, InlinePrivateFunctions]}
