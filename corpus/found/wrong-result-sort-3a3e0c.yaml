# from_pytorch: wrong result in torch.sort when descending is True and dim is given
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.sort, args: [x], attrs: {dim: 0, descending: true, stable: true}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
