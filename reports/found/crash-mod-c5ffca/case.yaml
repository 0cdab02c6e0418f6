# TOPI: crash in mod when the data is bfloat16: TypeError: dtype mismatch on BufferStore
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [1], data: [1.0]}
  y: {dtype: bfloat16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.mod, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
