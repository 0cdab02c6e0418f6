# from_exported_program: wrong result in F.max_pool1d when the data holds an infinity or NaN
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1], data: [-.inf]}
nodes:
  out: {op: torch.nn.functional.max_pool1d, args: [x], attrs: {kernel_size: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
