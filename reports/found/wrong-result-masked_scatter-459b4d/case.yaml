# from_fx: wrong result in torch.masked_scatter (bool, float32)
version: 1
source: torch
inputs:
  x: {dtype: bool, shape: [2], data: [false, true]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  z: {dtype: float32, shape: [2, 2], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.masked_scatter, args: [z, x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
