# from_pytorch: crash in F.instance_norm after torch.narrow (float32, empty): Divide by zero
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: torch.narrow, args: [x], attrs: {dim: 2, start: 0, length: 0}}
  out: {op: torch.nn.functional.instance_norm, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
