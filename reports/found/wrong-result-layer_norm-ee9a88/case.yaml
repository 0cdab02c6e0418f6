# from_fx: wrong result in F.layer_norm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.layer_norm, args: [x, y], attrs: {normalized_shape: [2]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
