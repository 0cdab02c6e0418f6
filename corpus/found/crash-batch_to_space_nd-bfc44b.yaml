# TOPI: crash in nn.batch_to_space_nd (float32): repeated axis in transpose
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: nn.batch_to_space_nd, args: [x], attrs: {block_shape: [1], crops: [[0, 0]]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
