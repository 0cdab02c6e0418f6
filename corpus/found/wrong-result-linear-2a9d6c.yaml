# ForwardFoldScaleAxis: wrong result in F.linear after F.layer_norm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [0.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.layer_norm, args: [x, y, z], attrs: {normalized_shape: [1]}}
  out: {op: torch.nn.functional.linear, args: [v1, x4]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
