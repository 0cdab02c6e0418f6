# from_exported_program: crash in F.max_pool3d (float32): The input strides length is expected to be 3
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.max_pool3d, args: [x], attrs: {kernel_size: [1, 2, 1], padding: [0, 1,
        0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
