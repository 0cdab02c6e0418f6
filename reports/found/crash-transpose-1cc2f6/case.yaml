# bytecode, compiled: crash in transpose (float32, empty): ValueError: Reshape expects the new shape to be convertible from the old shap...
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [0, 1], data: []}
nodes:
  out: {op: transpose, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
