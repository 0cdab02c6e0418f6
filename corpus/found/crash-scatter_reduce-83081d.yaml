# from_pytorch: crash in torch.scatter_reduce when reduce is mean: RuntimeError: TVM supports multiple types of integer divisions
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
  z: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: torch.scatter_reduce, args: [x, z, y], attrs: {dim: 0, reduce: "mean"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
