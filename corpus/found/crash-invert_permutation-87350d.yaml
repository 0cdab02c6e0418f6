# Relay: crash in invert_permutation when the data is int64: TypeError: dtype mismatch on BufferStore
version: 1
source: relay
inputs:
  x: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: invert_permutation, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
