# from_fx: wrong result in F.hardtanh_ (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [4.0]}
nodes:
  out: {op: torch.nn.functional.hardtanh_, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
