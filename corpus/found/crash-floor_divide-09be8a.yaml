# graph, vm: crash in floor_divide after subtract when the data is uint64: Downcast from tir.Call to IntImm failed.
version: 1
source: relay
inputs:
  x: {dtype: uint64, shape: [1], data: [1]}
  y: {dtype: uint64, shape: [1], data: [1]}
  z: {dtype: uint64, shape: [1], data: [1]}
nodes:
  v1: {op: subtract, args: [x, y]}
  out: {op: floor_divide, args: [v1, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
