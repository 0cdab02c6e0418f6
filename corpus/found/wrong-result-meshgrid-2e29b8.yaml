# from_pytorch: wrong shape in torch.meshgrid when indexing is xy
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.meshgrid, args: [y, x], attrs: {indexing: "xy"}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
