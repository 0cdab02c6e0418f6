# from_fx: wrong shape in F.conv_transpose2d (float32, groups)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 2, 1, 1], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  out: {op: torch.nn.functional.conv_transpose2d, args: [x, y], attrs: {groups: 2}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
