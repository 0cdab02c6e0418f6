# TIR: crash in negative after cumsum, an input of dynamic shape (float32): Do not have a default for tir.Any
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [2, 1], data: [1.0, 2.0]}
nodes:
  v1: {op: dynamic, args: [x], attrs: {axes: [1]}}
  v2: {op: cumsum, args: [v1]}
  out: {op: negative, args: [v2]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
