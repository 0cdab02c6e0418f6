# from_pytorch: wrong shape in F.max_pool3d when ceil_mode is True
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.max_pool3d, args: [x], attrs: {kernel_size: [2, 2, 2], padding: 1, ceil_mode: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
