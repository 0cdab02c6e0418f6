# from_pytorch: crash in torch.squeeze (float32): cannot squeeze axis with dimension not equal to 1
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.squeeze, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
