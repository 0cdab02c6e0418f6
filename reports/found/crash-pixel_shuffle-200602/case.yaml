# LegalizeOps: crash in nn.pixel_shuffle (float32): AttributeError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: relax.nn.pixel_shuffle, args: [x], attrs: {upscale_factor: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
