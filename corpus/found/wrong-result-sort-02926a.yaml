# from_pytorch: wrong result in torch.sort when stable is True
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.sort, args: [x], attrs: {stable: true}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
