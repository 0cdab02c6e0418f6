# CanonicalizeRelaxBindings: crash in negative after shaped when the pipeline is target
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: shaped, args: [x, y], attrs: {via: "tensor"}}
  out: {op: relax.negative, args: [v1]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, pipeline: target}
