# InlinePrivateFunctions: crash in call after add when the pass LegalizeOps is applied and form is generic: ValueError: Var out_p0_0 is not defined.
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: relax.add, args: [x, y]}
  out: {op: call, args: [v1], attrs: {form: "generic"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [LegalizeOps, InlinePrivateFunctions]}
