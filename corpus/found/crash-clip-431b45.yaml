# SimplifyExpr: crash in clip when the data is uint64: Downcast from tir.Call to IntImm failed.
version: 1
source: relay
inputs:
  x: {dtype: uint64, shape: [1], data: [1]}
nodes:
  out: {op: clip, args: [x], attrs: {a_min: 2.0, a_max: 8.0}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
