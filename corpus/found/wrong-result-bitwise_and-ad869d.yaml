# from_pytorch: wrong dtype in torch.bitwise_and (int64)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.bitwise_and, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
