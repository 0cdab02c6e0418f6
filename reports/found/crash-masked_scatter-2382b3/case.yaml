# from_fx: crash in torch.masked_scatter when the arguments differ in shape: ValueError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: bool, shape: [1, 2], data: [true, true]}
nodes:
  out: {op: torch.masked_scatter, args: [x, y, x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
