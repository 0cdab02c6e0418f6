# from_pytorch: wrong result in torch.add (float32, alpha)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.add, args: [x, x], attrs: {alpha: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
