# LLVM code generation: crash in greater when the data is bool: Check failed: (t.MatchesCode(DLDataTypeCode::kDLFloat)) is false
version: 1
source: relax
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
  y: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: relax.greater, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
