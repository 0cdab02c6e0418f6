# from_pytorch: crash in torch.bitwise_and (int64)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.bitwise_and, args: [x], attrs: {other: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
