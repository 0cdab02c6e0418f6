# RewriteDataflowReshape: wrong result in astype after negative (float32)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.negative, args: [x]}
  v2: {op: relax.astype, args: [v1], attrs: {dtype: "float32"}}
  out: {op: relax.add, args: [v2, v1]}
outputs: [out, v2]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DataflowUseInplaceCalls]}
