# executors disagree on undefined behaviour: integer overflow
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [-2147483648]}
  y: {dtype: int32, shape: [1], data: [1]}
nodes:
  v1: {op: negative, args: [x]}
  out: {op: less, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
