# from_pytorch: wrong result in torch.add when the data is bool
version: 1
source: torch
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
  y: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: torch.add, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
