# debug, graph, vm: crash in torch.amin (float32): Assert fail: 1 == T.tvm_struct_get(p0_red, 0, 4, "int32"), intrp_fused_min.p0...
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.amin, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
