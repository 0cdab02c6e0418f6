# Relax: crash in unique (int32): RuntimeError
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1, 1], data: [1]}
nodes:
  out: {op: relax.unique, args: [x], attrs: {return_inverse: true}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
