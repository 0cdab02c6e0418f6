# from_exported_program: crash in F.interpolate (float32): ValueError: index_tensor: cannot broadcast index shapes
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1, 2, 1, 1], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {scale_factor: 2.0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
