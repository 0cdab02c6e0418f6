# from_pytorch: crash in torch.tensor_split (float32): The sum of sections must match the input.shape[axis]
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [4], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.tensor_split, args: [x], attrs: {sections: 6}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
