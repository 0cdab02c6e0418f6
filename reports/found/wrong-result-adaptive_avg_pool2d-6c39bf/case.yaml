# s_tir.CompactBufferAllocation: wrong result in F.adaptive_avg_pool2d when the schedule has reverse_compute_at and the schedule has vectorize
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2, 1, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.adaptive_avg_pool2d, args: [x], attrs: {output_size: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_at, block: 0, loop: 1, factor: 2}, {primitive: vectorize,
      block: 1, loop: -1, factor: 4}]}
