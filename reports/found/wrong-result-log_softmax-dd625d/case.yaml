# from_fx: wrong dtype in F.log_softmax (float32, to float64)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.log_softmax, args: [x], attrs: {dim: 0, dtype: "float64"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
