# from_pytorch: crash in torch.index_put after torch.acos (int64, float32): ValueError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: int64, shape: [1], data: [-1]}
nodes:
  v1: {op: torch.acos, args: [x]}
  out: {op: torch.index_put, args: [v1, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
