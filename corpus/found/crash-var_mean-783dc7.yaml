# graph: crash in torch.var_mean when the opt level is below 3: primitive functions not set on Relay function by TECompiler.
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.var_mean, args: [x], attrs: {keepdim: true}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 1}
