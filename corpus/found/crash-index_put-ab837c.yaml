# from_pytorch: crash in torch.index_put (float32, int64): IndexError: indexing 1 on an array of size 1
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: int64, shape: [1], data: [-1]}
nodes:
  out: {op: torch.index_put, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
