# TOPI: crash in strided_slice after an input of dynamic shape when axes is negative: Check failed: axis < src_tensor_dim (-1 vs. 1)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: relax.strided_slice, args: [v1], attrs: {axes: [-1], begin: [0], end: [1]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
