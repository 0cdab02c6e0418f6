# TOPI: crash in F.linear when a tensor is empty: TypeError: reduce() of empty iterable with no initial value
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [0, 1], data: []}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.linear, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
