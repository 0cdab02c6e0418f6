# executors disagree on undefined behaviour: left_shift
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
constants:
  c: {dtype: int32, shape: [], data: [-1]}
nodes:
  out: {op: left_shift, args: [x, c]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
