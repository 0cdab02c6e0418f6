# bytecode, compiled: crash in shaped after call (float32): shape_of expects a tensor input, but received R.Any
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: call, args: [y]}
  out: {op: shaped, args: [x, v1], attrs: {via: "tensor"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
