# TOPI: crash in nn.adaptive_avg_pool1d (float32): TypeError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.adaptive_avg_pool1d, args: [x], attrs: {layout: "NCW1c"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
