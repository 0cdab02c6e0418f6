# s_tir.CompactBufferAllocation: wrong result in LpPool when the schedule has reverse_compute_at and the schedule has vectorize
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: LpPool, args: [x], attrs: {kernel_shape: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_at, block: 0, loop: -1, factor: 2}, {primitive: vectorize,
      block: -2, loop: -1, factor: 2}]}
