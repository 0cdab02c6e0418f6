# from_fx: wrong dtype in torch.matmul when the data is not float32
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1], data: [1]}
  y: {dtype: int64, shape: [1], data: [1]}
nodes:
  out: {op: torch.matmul, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: fx}
