# from_pytorch: crash in torch.cat (int64, float32), where tensors of different dtypes promote
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.cat, args: [y, x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
