# from_pytorch: crash in F.relu when the data is uint8: AssertionError: Input quant param not found in op inputs
version: 1
source: torch
inputs:
  x: {dtype: uint8, shape: [1], data: [1]}
nodes:
  out: {op: torch.nn.functional.relu, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
