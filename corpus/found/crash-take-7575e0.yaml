# TOPI: crash in take after an input of dynamic shape (float32, int32): a.shape[0] should be equal to indices.shape[0]
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: int32, shape: [1], data: [1]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: take, args: [v1, y], attrs: {axis: 1, batch_dims: 1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
