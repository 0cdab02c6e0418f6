# from_pytorch: wrong shape in torch.mean (float32, to float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.mean, args: [x], attrs: {dim: 0, dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
