# from_fx: crash in torch.Tensor.__getitem__ (int64, float32): ValueError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1, 1], data: [1]}
  y: {dtype: float32, shape: [2, 1, 2], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.Tensor.__getitem__, args: [y, x], attrs: {index: ["tensor", null, [0, 1, null], 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
