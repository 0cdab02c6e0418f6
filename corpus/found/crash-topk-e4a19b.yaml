# AlterOpLayout: crash in torch.topk after F.conv2d (float32): the module is ill-typed
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: torch.nn.functional.conv2d, args: [x, y]}
  out: {op: torch.topk, args: [v1], attrs: {k: 1, dim: 0}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
