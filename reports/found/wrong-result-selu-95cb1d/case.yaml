# s_tir.CompactBufferAllocation: wrong result in nn.selu when the schedule has reverse_compute_at and the schedule has vectorize
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.nn.selu, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_at, block: -2, loop: -1, factor: 4}, {primitive: vectorize,
      block: -2, loop: -1, factor: 2}]}
