# from_pytorch: crash in torch.baddbmm when the data is not float32: data types float32 and int64 do not match in BroadcastRel
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1, 1, 1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
  z: {dtype: int64, shape: [1, 1, 1], data: [1]}
nodes:
  out: {op: torch.baddbmm, args: [y, x, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
