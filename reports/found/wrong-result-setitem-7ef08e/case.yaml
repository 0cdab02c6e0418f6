# from_exported_program: wrong result in torch.Tensor.__setitem__ when index is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [15, 1], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0, 13.0, 14.0, 15.0]}
nodes:
  out: {op: torch.Tensor.__setitem__, args: [x], attrs: {other: -2.0, index: [-11, [0, 0, null]]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
