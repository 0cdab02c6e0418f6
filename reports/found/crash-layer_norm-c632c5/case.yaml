# from_fx: crash in F.layer_norm (float32): KeyError: None
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.layer_norm, args: [x, c], attrs: {normalized_shape: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
