# TOPI: crash in take when mode is nan
version: 1
source: relax
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.take, args: [y, x], attrs: {mode: "nan"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
