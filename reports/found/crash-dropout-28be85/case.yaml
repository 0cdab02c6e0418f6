# ConvertLayout: crash in nn.dropout (float32): Expected nested to match tuple
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.nn.dropout, args: [x], item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout]}
