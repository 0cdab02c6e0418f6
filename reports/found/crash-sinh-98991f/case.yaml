# Schedule.vectorize: crash in sinh when the schedule has vectorize: unknown intrinsic tirx.sinh
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.sinh, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: vectorize, block: 0, loop: -1, factor: 2}]}
