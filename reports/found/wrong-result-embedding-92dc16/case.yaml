# s_tir.CompactBufferAllocation: wrong result in F.embedding when the schedule has cache_write and the schedule has reverse_compute_at
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 2], data: [1.0, 2.0, 3.0, 4.0]}
  y: {dtype: int64, shape: [], data: [1]}
nodes:
  out: {op: torch.nn.functional.embedding, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: cache_write, block: -1, loop: 0, factor: 8}, {primitive: reverse_compute_at,
      block: 0, loop: 0, factor: 2}, {primitive: vectorize, block: -1, loop: -1, factor: 2}]}
