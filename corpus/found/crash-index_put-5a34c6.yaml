# from_pytorch: wrong result in torch.index_put when another argument holds a negative value
version: 1
source: torch
inputs:
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: int64, shape: [1], data: [-1]}
  v1: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: torch.index_put, args: [v1, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
