# Schedule.rfactor: crash in mean when the schedule has rfactor: Check failed: block_realize == old_block_realize_.get()
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.mean, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: rfactor, block: 0, loop: -1, factor: 8}]}
