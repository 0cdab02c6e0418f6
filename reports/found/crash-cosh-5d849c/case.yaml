# LLVM code generation: crash in cosh when the data is float16: unknown intrinsic tirx.cosh
version: 1
source: relax
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.cosh, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
