# from_pytorch: crash in F.avg_pool2d (float32): IndexError: indexing 3 on an array of size 3
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.avg_pool2d, args: [x], attrs: {kernel_size: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
