# TOPI: wrong shape in nn.conv3d when data_layout is NCWDH
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.conv3d, args: [y, x], attrs: {data_layout: "NCWDH", padding: [0, 0, 1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
