# from_pytorch: crash in F.hardsigmoid when the data is float64: data types float64 and float32 do not match in BroadcastRel
version: 1
source: torch
inputs:
  x: {dtype: float64, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.hardsigmoid, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
