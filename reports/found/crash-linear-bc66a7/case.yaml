# from_fx: crash in F.linear when the data is not float32: TypeError
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
  z: {dtype: int64, shape: [], data: [1]}
nodes:
  out: {op: torch.nn.functional.linear, args: [x, y, z]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
