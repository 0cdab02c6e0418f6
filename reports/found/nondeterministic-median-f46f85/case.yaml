# LegalizeOps: varying result in median when the data holds a negative value and the data is bfloat16
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [3], data: [-1.0, -2.0, -3.0]}
nodes:
  out: {op: relax.median, args: [x], attrs: {axis: 0}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
