# from_exported_program: crash in F.instance_norm after an input of dynamic shape (float32): TypeError: int() argument must be a string
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 2, 2], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]}
nodes:
  v1: {op: dynamic, args: [x], attrs: {extents: ["n"]}}
  out: {op: torch.nn.functional.instance_norm, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
