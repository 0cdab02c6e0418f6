# Schedule.rfactor: crash in sum when the schedule has cache_write and the schedule has rfactor: Check failed: block_realize == old_block_realize_.get()
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.sum, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: cache_write, block: -1, loop: 2, factor: 2}, {primitive: rfactor,
      block: -2, loop: -1, factor: 4}]}
