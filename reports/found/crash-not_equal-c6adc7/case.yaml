# LLVM code generation: crash in not_equal when the data is bool: LLVM module verification failed
version: 1
source: relax
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
  y: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: relax.not_equal, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
