# ConvertLayout: crash in dynamic_strided_slice (float32, int64): Cannot convert when exactly one of the layouts is unknown
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: int64, shape: [2], data: [-6, -1]}
  z: {dtype: int64, shape: [2], data: [4, -2]}
  x4: {dtype: int64, shape: [2], data: [1, -1]}
nodes:
  out: {op: relax.dynamic_strided_slice, args: [x, y, z, x4]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout/channels-first]}
