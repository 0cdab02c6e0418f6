# RewriteDataflowReshape: wrong result in an output (float32)
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: relax.astype, args: [x], attrs: {dtype: "float32"}}
  out: {op: relax.add, args: [v1, y]}
outputs: [out, x]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [DataflowUseInplaceCalls]}
