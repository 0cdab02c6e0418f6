# Relay: crash in nn.max_pool2d after an input of dynamic shape (float32): a kernel rejects its arguments
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 3], data: [1.0, 2.0, 3.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: nn.max_pool2d, args: [v1], attrs: {pool_size: [2, 2], dilation: [1, 2], padding: [0, 0, 1,
        0]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
