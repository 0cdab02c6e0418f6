# from_exported_program: wrong result in torch.lstm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  x4: {dtype: float32, shape: [4, 1], data: [1.0, 2.0, 3.0, 4.0]}
  x5: {dtype: float32, shape: [4, 1], data: [1.0, 2.0, 3.0, 4.0]}
  x6: {dtype: float32, shape: [4], data: [1.0, 2.0, 3.0, 4.0]}
  x7: {dtype: float32, shape: [4], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: torch.lstm, args: [x, y, z, x4, x5, x6, x7], item: 2}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
