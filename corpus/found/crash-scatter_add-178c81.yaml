# from_pytorch: crash in torch.scatter_add when dim is negative: AssertionError: Dim is out of bounds
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.scatter_add, args: [y, x, z], attrs: {dim: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
