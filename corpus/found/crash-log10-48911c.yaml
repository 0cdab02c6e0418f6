# from_pytorch: crash in torch.log10 when the data is not a float: Cannot find intrinsic declaration, possible type mismatch
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.log10, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
