# from_pytorch: wrong result in F.threshold when the data holds a negative value and value is a fraction
version: 1
source: torch
inputs:
  x: {dtype: float64, shape: [1], data: [-1.0]}
nodes:
  out: {op: torch.nn.functional.threshold, args: [x], attrs: {threshold: 0.1, value: 0.1}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
