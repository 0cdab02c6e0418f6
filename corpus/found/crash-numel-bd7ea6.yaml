# debug, vm: crash in torch.Tensor.numel when the data is a scalar: IndexError: Index out of range. size: 0, got index 0
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.Tensor.numel, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
