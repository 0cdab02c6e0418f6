# Schedule.rfactor: wrong result in torch.einsum when the schedule has split and the schedule has rfactor
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.einsum, args: [x, y], attrs: {equation: "bhid,bhjd->bhij"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: split, block: -1, loop: -1, factor: 3}, {primitive: rfactor, block: -1,
      loop: -1, factor: 3}]}
