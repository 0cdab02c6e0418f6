# DynamicToStatic: crash in match when the pass DynamicToStatic is applied
version: 1
source: relay
inputs:
  x: {dtype: bool, shape: [], data: [true]}
  y: {dtype: float32, shape: [1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: match, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, passes: [DynamicToStatic]}
