# AlterOpLayout: crash in torch.add after torch.unbind, F.conv2d (float32): Check failed: (mapping[c - 'a'] != -1) is false
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: torch.nn.functional.conv2d, args: [x, z]}
  v2: {op: torch.unbind, args: [v1], item: 1}
  out: {op: torch.add, args: [v2, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
