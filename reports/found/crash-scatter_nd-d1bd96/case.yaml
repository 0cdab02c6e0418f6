# Schedule.cache_write: crash in scatter_nd when the schedule has cache_write: SIGSEGV
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [3, 64, 2], file: data.npz}
  y: {dtype: int32, shape: [2, 2], data: [1, 3, 2, 33]}
  z: {dtype: float32, shape: [2, 2], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: relax.scatter_nd, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, schedule: [{primitive: cache_write, block: -2, loop: 0, factor: 2}]}
