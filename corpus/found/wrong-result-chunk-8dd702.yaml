# from_pytorch: wrong shape in torch.chunk (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.chunk, args: [x], attrs: {chunks: 2}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
