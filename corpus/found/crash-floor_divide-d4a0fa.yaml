# graph, vm: crash in floor_divide after subtract, floor_mod when the data is uint8: ValueError
version: 1
source: relay
inputs:
  x: {dtype: uint8, shape: [1], data: [1]}
  y: {dtype: uint8, shape: [1], data: [1]}
  z: {dtype: uint8, shape: [1], data: [1]}
nodes:
  v1: {op: floor_mod, args: [x, y]}
  v2: {op: subtract, args: [x, v1]}
  out: {op: floor_divide, args: [v2, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
