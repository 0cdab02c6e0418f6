# from_exported_program: wrong shape in torch.squeeze after an input of dynamic shape (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  v1: {op: dynamic, args: [x], attrs: {extents: ["n"]}}
  out: {op: torch.squeeze, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
