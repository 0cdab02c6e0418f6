# from_pytorch: crash in torch.cat when the arguments differ in dtype: relay.concatenate requires all tensors have the same dtype
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.cat, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
