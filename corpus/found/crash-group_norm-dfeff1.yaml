# CombineParallelConv2D: crash in F.group_norm after F.conv2d when the pass CombineParallelConv2D is applied: Attribute TOpPattern has not been registered for nn.group_norm
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.conv2d, args: [x, y], attrs: {padding: 1}}
  out: {op: torch.nn.functional.group_norm, args: [v1, z, x4], attrs: {num_groups: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, passes: [CombineParallelConv2D]}
