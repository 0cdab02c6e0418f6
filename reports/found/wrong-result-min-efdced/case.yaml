# from_fx: wrong result in torch.min (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.min, args: [x], attrs: {dim: 0, keepdim: true}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
