# LambdaLift: crash in call when form is argument: ValueError: Argument 0 type mismatch
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: call, args: [x], attrs: {form: "argument"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
