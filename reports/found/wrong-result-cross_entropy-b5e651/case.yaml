# from_exported_program: wrong shape in F.cross_entropy when reduction is none and the conversion is undecomposed
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: torch.nn.functional.cross_entropy, args: [x, y], attrs: {reduction: "none"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
