# Schedule.reverse_compute_inline: crash in Add after Neg when the schedule has reverse_compute_inline: Cannot dispatch a null expression
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: Neg, args: [y]}
  out: {op: Add, args: [x, v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: reverse_compute_inline, block: 1, loop: 0, factor: 2}]}
