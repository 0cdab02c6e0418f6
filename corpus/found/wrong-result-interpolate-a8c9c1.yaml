# from_pytorch: wrong result in F.interpolate when scale_factor is a fraction and mode is trilinear
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 3, 1, 1], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {scale_factor: 1.5, mode: "trilinear"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, disabled_passes: [tir.CommonSubexprElimTIR]}
