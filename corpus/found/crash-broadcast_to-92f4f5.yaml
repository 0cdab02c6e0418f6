# from_pytorch: crash in torch.broadcast_to when size is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.broadcast_to, args: [x], attrs: {size: [-1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
