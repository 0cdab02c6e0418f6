# from_fx: wrong result in F.hardtanh (float32, max_val)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [7.0]}
nodes:
  out: {op: torch.nn.functional.hardtanh, args: [x], attrs: {max_val: 6.0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
