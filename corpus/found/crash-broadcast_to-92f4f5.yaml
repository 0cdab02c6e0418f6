# debug, vm: crash in torch.broadcast_to (float32): Failed to vectorize loop with extent -1 for target llvm -keys=cpu -mtriple=x8...
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.broadcast_to, args: [x], attrs: {size: [-1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
