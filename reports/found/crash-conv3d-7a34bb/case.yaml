# TOPI: crash in nn.conv3d (float32): ValueError: Invalid conv parameters
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 2, 1, 1, 1], data: [1.0, 2.0]}
nodes:
  out: {op: relax.nn.conv3d, args: [x, y], attrs: {data_layout: "WNDCH", kernel_layout: "DHWIO"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
