# The arithmetic simplifier: crash in nn.batch_flatten when a tensor is empty: Divide by zero
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 0], data: []}
nodes:
  out: {op: nn.batch_flatten, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
