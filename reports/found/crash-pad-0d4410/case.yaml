# from_fx: crash in F.pad after F.adaptive_avg_pool2d (float32): AttributeError: 'Type' object has no attribute 'ndim'
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: torch.nn.functional.adaptive_avg_pool2d, args: [x], attrs: {output_size: 1}}
  out: {op: torch.nn.functional.pad, args: [v1], attrs: {pad: [0, 0, 0, 0, 0, 0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
