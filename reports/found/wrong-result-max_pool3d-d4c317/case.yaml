# from_fx: wrong shape in F.max_pool3d (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 1], data: [1.0]}
nodes:
  out: {op: torch.nn.functional.max_pool3d, args: [x], attrs: {kernel_size: [2, 1, 1], padding: [1, 0,
        0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
