# from_exported_program: wrong result in torch.Tensor.add_ (float32, index)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.add_, args: [x], attrs: {other: -2.0, index: [[0, null, null]]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
