# from_exported_program: wrong shape in torch.lstm (float32)
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 1, 1], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 1, 3], data: [1.0, 2.0, 3.0]}
  z: {dtype: float32, shape: [1, 1, 3], data: [1.0, 2.0, 3.0]}
  x4: {dtype: float32, shape: [12, 1], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0]}
  x5: {dtype: float32, shape: [12, 3], data: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0,
      12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0, 24.0, 25.0, 26.0, 27.0,
      28.0, 29.0, 30.0, 31.0, 32.0, 33.0, 34.0, 35.0, 36.0]}
nodes:
  out: {op: torch.lstm, args: [x, y, z, x4, x5], attrs: {has_biases: false}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
