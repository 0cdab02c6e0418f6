# ForwardFoldScaleAxis: wrong result in nn.dense after nn.batch_norm (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [0.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
  x5: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: nn.batch_norm, args: [x, z, z, x4, y]}
  out: {op: nn.dense, args: [v1, x5]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
