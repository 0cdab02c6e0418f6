# graph, vm: crash in negative after trilu (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: trilu, args: [x], attrs: {k: 0}}
  out: {op: negative, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
