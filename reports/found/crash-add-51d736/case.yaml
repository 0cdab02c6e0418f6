# FuseOpsByPattern: crash in add after match_cast, matmul (float32): ValueError: DataflowVar lv is not defined.
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.matmul, args: [x, y]}
  v2: {op: match_cast, args: [v1]}
  out: {op: relax.add, args: [v2, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [FuseOpsByPattern]}
