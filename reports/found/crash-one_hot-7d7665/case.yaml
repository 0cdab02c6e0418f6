# TOPI: crash in one_hot (int32): IndexError: Index 1 out of bounds 1
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: relax.one_hot, args: [x], attrs: {on_value: 0, off_value: 0, depth: 1, axis: -2}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
