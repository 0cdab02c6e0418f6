# from_exported_program: crash in F.group_norm (float32): KeyError: None
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.group_norm, args: [x], attrs: {num_groups: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
