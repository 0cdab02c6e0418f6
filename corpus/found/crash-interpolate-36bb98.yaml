# from_pytorch: crash in F.interpolate when mode is area
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {scale_factor: 2.0, mode: "area"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
