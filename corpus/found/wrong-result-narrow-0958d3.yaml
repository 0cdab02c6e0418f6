# from_pytorch: wrong shape in torch.narrow when start is negative
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.narrow, args: [x], attrs: {dim: 0, start: -1, length: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
