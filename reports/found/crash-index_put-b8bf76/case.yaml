# from_exported_program: crash in torch.Tensor.index_put_ (float32, int64): ValueError: IndexPut requires the number of index tensors
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: int64, shape: [1], data: [-1]}
nodes:
  out: {op: torch.Tensor.index_put_, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
