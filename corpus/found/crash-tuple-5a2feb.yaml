# graph: crash in tuple when the opt level is below 3: Check failed: static_cast<size_t>(op->index) < tok.size()
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: tuple, args: [x, x], attrs: {index: 1, nested: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 1}
