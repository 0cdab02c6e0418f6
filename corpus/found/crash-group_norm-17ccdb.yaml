# from_pytorch: crash in F.group_norm (float32): warning unhandled case: <class 'NoneType'>
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.group_norm, args: [x], attrs: {num_groups: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
