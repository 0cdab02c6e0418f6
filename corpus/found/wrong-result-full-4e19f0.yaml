# from_pytorch: wrong dtype in torch.full
version: 1
source: torch
nodes:
  out: {op: torch.full, attrs: {size: [], fill_value: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
