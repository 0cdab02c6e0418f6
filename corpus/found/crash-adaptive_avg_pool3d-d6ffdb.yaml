# tir.CommonSubexprElimTIR: crash in nn.adaptive_avg_pool3d (float32, output_size): Detected bound for cse_var_3conflicts with memorization
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 2, 1, 1], data: [1.0, 2.0]}
nodes:
  out: {op: nn.adaptive_avg_pool3d, args: [x], attrs: {output_size: [3, 1, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
