# from_fx: wrong shape in F.conv1d (float32, padding)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.conv1d, args: [x, y], attrs: {padding: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
