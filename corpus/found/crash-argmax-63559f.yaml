# from_pytorch: crash in torch.argmax (float32): TypeError: object of type 'NoneType' has no len()
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.argmax, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
