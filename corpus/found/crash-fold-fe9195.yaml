# vm: crash in list.fold when reverse is True: the module is ill-typed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: list.fold, args: [x], attrs: {reverse: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
