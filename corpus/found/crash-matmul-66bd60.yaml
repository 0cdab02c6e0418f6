# from_pytorch: crash in torch.matmul after torch.Tensor.numel (float32): AssertionError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [6], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]}
  y: {dtype: float32, shape: [3, 2], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]}
nodes:
  v1: {op: torch.Tensor.numel, args: [y]}
  out: {op: torch.matmul, args: [v1, x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
