# FastMathTransform: crash in negative after negative when the pass LegalizeOps is applied and the pass AnnotateTIROpPattern is applied: AttributeError: 'GlobalVar' object has no attribute 'name'
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.negative, args: [x]}
  out: {op: relax.negative, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [LegalizeOps, AnnotateTIROpPattern, FuseOps, FastMathTransform]}
