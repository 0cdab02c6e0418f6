# from_pytorch: crash in torch.lerp (float32): TypeError: convert "0.2" with `const` first
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.lerp, args: [y, x], attrs: {weight: 0.2}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
