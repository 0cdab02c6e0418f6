# Relay: crash in cumprod (float32)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: cumprod, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
