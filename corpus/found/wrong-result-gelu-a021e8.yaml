# Legalize: wrong result in F.gelu when the data is float64
version: 1
source: torch
inputs:
  x: {dtype: float64, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.gelu, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
