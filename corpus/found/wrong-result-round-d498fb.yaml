# from_pytorch: wrong result in torch.round when the data holds a fraction
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [-0.5]}
nodes:
  out: {op: torch.round, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
