# from_pytorch: crash in torch.tensor_split (float32): ValueError: Literal value 16926797486 exceeds maximum of int32
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [17], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0,
      13.0, 14.0, 15.0, 16.0, 17.0]}
nodes:
  out: {op: torch.tensor_split, args: [x], attrs: {sections: 23}, item: 15}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
