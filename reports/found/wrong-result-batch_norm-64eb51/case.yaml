# from_fx: wrong result in F.batch_norm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1], data: [1.0]}
  c2: {dtype: float32, shape: [1], data: [1.0]}
  c3: {dtype: float32, shape: [1], data: [1.0]}
  c4: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: torch.nn.functional.batch_norm, args: [x, c4, c3, c, c2]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
