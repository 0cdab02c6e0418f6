# from_pytorch: wrong result in F.cross_entropy when label_smoothing is a fraction
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.nn.functional.cross_entropy, args: [x, y], attrs: {label_smoothing: 0.2}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
