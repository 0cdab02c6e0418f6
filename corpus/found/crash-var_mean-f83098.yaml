# AlterOpLayout: crash in torch.var_mean after F.conv2d (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.conv2d, args: [x, y]}
  out: {op: torch.var_mean, args: [v1], item: 1}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
