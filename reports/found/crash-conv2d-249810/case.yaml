# from_exported_program: crash in F.conv2d (float32): ValueError: In relax.nn.conv2d
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.conv2d, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
