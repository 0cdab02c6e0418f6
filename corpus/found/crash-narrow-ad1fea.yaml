# from_pytorch: crash in torch.narrow when start is negative: Input [Begin=-1, End=0] is invalid for axis=0
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.narrow, args: [x], attrs: {dim: 0, start: -1, length: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
