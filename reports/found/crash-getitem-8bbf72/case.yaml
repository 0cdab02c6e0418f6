# from_exported_program: crash in torch.Tensor.__getitem__ (float32, int64): ValueError: index_tensor: cannot broadcast index shapes
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [3, 1, 2], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]}
  y: {dtype: int64, shape: [2, 2], data: [0, 0, -1, -1]}
  z: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.Tensor.__getitem__, args: [x, y, z], attrs: {index: ["...", "tensor", "tensor"]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
