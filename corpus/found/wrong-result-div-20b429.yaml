# from_pytorch: wrong result in torch.div (float32, rounding_mode)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [-7.96]}
nodes:
  out: {op: torch.div, args: [y, x], attrs: {rounding_mode: "floor"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
