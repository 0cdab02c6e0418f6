# from_pytorch: crash in F.cross_entropy (float32, int64): IndexError: tuple index out of range
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2], data: [1.0, 2.0]}
  y: {dtype: int64, shape: [], data: [1]}
nodes:
  out: {op: torch.nn.functional.cross_entropy, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
