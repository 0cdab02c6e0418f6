# from_pytorch: crash in torch.gather (float32, int64)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  y: {dtype: int64, shape: [1, 1], data: [0]}
nodes:
  out: {op: torch.gather, args: [x, y], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
