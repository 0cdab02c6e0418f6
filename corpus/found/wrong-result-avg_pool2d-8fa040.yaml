# from_pytorch: wrong shape in F.avg_pool2d when ceil_mode is True
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.avg_pool2d, args: [x], attrs: {kernel_size: [1, 1], stride: [1, 2], ceil_mode: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
