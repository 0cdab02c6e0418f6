# Schedule.rfactor: crash in torch.dot when the schedule has cache_write and the schedule has rfactor: Check failed: block_realize == old_block_realize_.get()
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.dot, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: cache_write, block: -1, loop: 1, factor: 2}, {primitive: rfactor,
      block: 1, loop: -1, factor: 8}]}
