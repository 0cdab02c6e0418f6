# Schedule.reverse_compute_inline: crash in add after negative when the schedule has reverse_compute_inline: Buffer compute_intermediate is used before its definition
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.negative, args: [x]}
  v2: {op: relax.negative, args: [v1]}
  out: {op: relax.add, args: [v2, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_inline, block: -2, loop: 2, factor: 8}]}
