# from_pytorch: wrong dtype in torch.Tensor.to (float32, to int8)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.Tensor.to, args: [x], attrs: {dtype: "int8"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
