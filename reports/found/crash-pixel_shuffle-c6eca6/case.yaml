# from_fx: crash in F.pixel_shuffle (float32): AttributeError
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.pixel_shuffle, args: [x], attrs: {upscale_factor: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx-layers}
