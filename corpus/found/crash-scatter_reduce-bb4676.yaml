# from_pytorch: crash in torch.scatter_reduce when dim is negative: AssertionError: Dim is out of bounds
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  z: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.scatter_reduce, args: [y, z, x], attrs: {dim: -1, reduce: "sum"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
