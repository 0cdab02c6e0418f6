# from_exported_program: wrong result in F.interpolate when scale_factor is a fraction
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 3], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {scale_factor: 1.5}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
