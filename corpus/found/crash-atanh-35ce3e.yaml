# LLVM code generation: crash in atanh (float16): unknown intrinsic Op(tir.atanh)
version: 1
source: relay
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
nodes:
  out: {op: atanh, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
