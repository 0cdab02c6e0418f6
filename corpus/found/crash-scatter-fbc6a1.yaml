# from_pytorch: crash in torch.scatter when dim is negative: AssertionError: Dim is out of bounds
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.scatter, args: [x, y, x], attrs: {dim: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
