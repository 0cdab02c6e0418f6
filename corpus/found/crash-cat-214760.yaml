# from_pytorch: crash in torch.cat when an argument is a constant: Multiple args in the function have name prim::ListConstruct_0.c
version: 1
source: torch
constants:
  c: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.cat, args: [c]}
outputs: [out, c]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
