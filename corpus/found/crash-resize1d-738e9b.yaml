# TOPI: crash in image.resize1d (float32): NameError: name 'ncw_pack_layout' is not defined
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: image.resize1d, args: [x], attrs: {size: [1], layout: "NCW1c"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
