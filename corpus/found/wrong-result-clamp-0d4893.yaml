# from_pytorch: wrong dtype in torch.clamp when the data is not a float
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.clamp, args: [x], attrs: {max: 2.0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
