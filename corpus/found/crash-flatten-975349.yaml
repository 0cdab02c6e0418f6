# from_pytorch: crash in torch.flatten when the data is a scalar: AssertionError: start dim cannot come after end dim
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.flatten, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
