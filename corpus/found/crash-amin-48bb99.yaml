# from_pytorch: crash in torch.amin (float32, scalar): Axis out of bounds in reduce operator.
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.amin, args: [x], attrs: {dim: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
