# Schedule.reverse_compute_inline: crash in median when the schedule has reverse_compute_inline: Buffer T_full is used before its definition
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.median, args: [x], attrs: {axis: 0}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_inline, block: -2, loop: 0, factor: 3}]}
