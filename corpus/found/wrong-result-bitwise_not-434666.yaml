# from_pytorch: wrong dtype in torch.bitwise_not (int64)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.bitwise_not, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
