# from_pytorch: crash in F.conv3d (float32): a kernel rejects its arguments
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [4, 1, 1, 1, 1], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.nn.functional.conv3d, args: [x, y], attrs: {groups: 2}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
