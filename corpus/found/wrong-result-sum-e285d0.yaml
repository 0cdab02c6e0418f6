# from_pytorch: wrong dtype in torch.sum (float32, to int64)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.sum, args: [x], attrs: {dtype: "int64"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
