# from_pytorch: crash in torch.amin when the data is a scalar and dim is negative: Axis out of bounds in reduce operator.
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: torch.amin, args: [x], attrs: {dim: -1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
