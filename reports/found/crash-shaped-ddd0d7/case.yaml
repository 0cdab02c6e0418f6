# ConvertToDataflow: crash in shaped when via is variable and by is broadcast_to: ValueError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: shaped, args: [y, x], attrs: {by: "broadcast_to", via: "variable"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertToDataflow]}
