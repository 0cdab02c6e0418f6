# Relay: crash in take (float32, int32, batch_dims, mode): Tensor dimension mismatch in read ndim = 3, indices.size=2
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: int32, shape: [1], data: [0]}
nodes:
  out: {op: take, args: [x, y], attrs: {axis: 1, batch_dims: 1, mode: "fast"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
