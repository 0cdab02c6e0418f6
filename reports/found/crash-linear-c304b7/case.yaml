# CombineParallelMatmul: crash in F.linear when an argument is a constant: TypeError: Cannot treat type `ir.GenericConst` as type `ir.Var`
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.linear, args: [c, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [CombineParallelMatmul], conversion: fx}
