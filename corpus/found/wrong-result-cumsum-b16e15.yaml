# from_pytorch: wrong dtype in torch.cumsum (int32)
version: 1
source: torch
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: torch.cumsum, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
