# from_fx: wrong result in torch.masked_scatter (float32, bool)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 2], data: [1.0, 2.0, 3.0, 4.0]}
  y: {dtype: bool, shape: [2], data: [false, true]}
  z: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.masked_scatter, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
