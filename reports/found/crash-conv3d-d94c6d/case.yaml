# from_fx: crash in F.conv3d (float32): ValueError: Invalid conv parameters
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.conv3d, args: [x, y], attrs: {padding: [0, 0, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
