# from_pytorch: wrong dtype in F.one_hot (int64)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.nn.functional.one_hot, args: [x], attrs: {num_classes: 2}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
