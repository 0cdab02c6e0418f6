# from_pytorch: wrong dtype in torch.norm when dtype is float64
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.norm, args: [x], attrs: {dtype: "float64"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
