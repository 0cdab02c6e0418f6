# from_pytorch: crash in F.softmax when the data is a signed integer: RuntimeError: TVM supports multiple types of integer divisions
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.nn.functional.softmax, args: [x], attrs: {dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
