# TOPI: wrong dtype in nn.attention when the data is float16
version: 1
source: relax
inputs:
  x: {dtype: float16, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float16, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.attention, args: [x, y, y], attrs: {scale: 0.5}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
