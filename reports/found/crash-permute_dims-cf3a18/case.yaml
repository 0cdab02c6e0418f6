# ConvertLayout: crash in permute_dims when axes is negative: Invalid layout BDA@C
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.permute_dims, args: [x], attrs: {axes: [1, 3, 0, -1, 2]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout/channels-first]}
