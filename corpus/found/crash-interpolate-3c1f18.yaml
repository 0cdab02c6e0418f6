# from_pytorch: crash in F.interpolate when scale_factor is a fraction and align_corners is True: Divide by zero
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {scale_factor: 1.5, mode: "bilinear", align_corners: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
