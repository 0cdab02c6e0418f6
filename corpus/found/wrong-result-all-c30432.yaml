# from_pytorch: wrong dtype in torch.all when the data is uint8
version: 1
source: torch
inputs:
  x: {dtype: uint8, shape: [1], data: [1]}
nodes:
  out: {op: torch.all, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
