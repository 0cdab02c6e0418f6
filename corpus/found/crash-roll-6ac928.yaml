# from_pytorch: crash in torch.roll when dims is negative: Dimension mismatch: axes has 1 elements, but data.ndim = 2
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.roll, args: [x], attrs: {shifts: [0, 0, 0], dims: [0, -1, 0]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
