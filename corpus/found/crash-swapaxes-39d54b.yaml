# from_pytorch: crash in torch.swapaxes when the data is a scalar: IndexError: list assignment index out of range
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.swapaxes, args: [x], attrs: {axis0: 0, axis1: 0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
