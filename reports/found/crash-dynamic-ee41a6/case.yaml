# from_exported_program: crash in an input of dynamic shape (float32, extents): PrimExpr T.int64(1) + s69 is not computed
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: dynamic, args: [x], attrs: {extents: ["n + 1"]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
