# graph, vm on cuda: crash in torch.neg after torch.einsum (float32): RuntimeError: Memory verification failed
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: torch.einsum, args: [x, y], attrs: {equation: "ij,jk->ik"}}
  out: {op: torch.neg, args: [v1]}
outputs: [out]
run: {targets: [cuda], executors: [debug, graph, vm], opt_level: 3}
