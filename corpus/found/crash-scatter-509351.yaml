# from_pytorch: crash in torch.scatter (float32, int64): warning unhandled case: <class 'float'>
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: torch.scatter, args: [x, y], attrs: {dim: 0, value: 0.1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
