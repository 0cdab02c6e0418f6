# vm: crash in list.nth when reverse is True: the module is ill-typed
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int32, shape: [], data: [1]}
nodes:
  out: {op: list.nth, args: [y, x, x], attrs: {reverse: true}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
