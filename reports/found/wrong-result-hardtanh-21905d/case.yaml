# from_fx: wrong result in F.hardtanh when the data holds a negative value and min_val is given
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [-1.0]}
nodes:
  out: {op: torch.nn.functional.hardtanh, args: [x], attrs: {min_val: 0.0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
