# from_pytorch: crash in F.adaptive_max_pool1d (float32): IndexError: indexing 2 on an array of size 2
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.adaptive_max_pool1d, args: [x], attrs: {output_size: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
