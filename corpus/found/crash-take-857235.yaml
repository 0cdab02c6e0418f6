# Relay: crash in take when mode is fast: IndexError: indexing 1 on an array of size 1
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
  y: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: take, args: [y, x], attrs: {axis: 1, batch_dims: 1, mode: "fast"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
