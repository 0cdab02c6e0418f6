# TOPI: crash in image.grid_sample (float32, padding_mode): Divide by zero
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 3, 1, 1, 1], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: image.grid_sample, args: [x, y], attrs: {layout: "NCDHW", padding_mode: "reflection"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
