# AlterOpLayout: crash in topk after nn.conv2d (float32): Check failed: new_out.size() == 1 (2 vs. 1)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {kernel_size: [1, 1], channels: 1}}
  out: {op: topk, args: [v1], attrs: {ret_type: "values"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
