# AlterOpLayout: crash in slice_like after nn.conv1d (float32): SIGSEGV
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv1d, args: [y, x], attrs: {channels: 1, kernel_size: [1]}}
  out: {op: slice_like, args: [v1, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
