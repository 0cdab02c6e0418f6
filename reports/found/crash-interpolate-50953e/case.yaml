# from_exported_program: crash in F.interpolate when mode is trilinear: RuntimeError: Cannot convert infinity to BigInt
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.interpolate, args: [x], attrs: {size: [1, 1, 1], mode: "trilinear"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
