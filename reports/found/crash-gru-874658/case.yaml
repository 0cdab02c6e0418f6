# from_exported_program: crash in torch.gru when the data is float64: TypeError
version: 1
source: torch
inputs:
  x: {dtype: float64, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float64, shape: [2, 1, 1], data: [1.0, 2.0]}
  z: {dtype: float64, shape: [3, 1], data: [1.0, 2.0, 3.0]}
  x4: {dtype: float64, shape: [3, 1], data: [1.0, 2.0, 3.0]}
  x5: {dtype: float64, shape: [3], data: [1.0, 2.0, 3.0]}
  x6: {dtype: float64, shape: [3], data: [1.0, 2.0, 3.0]}
  x7: {dtype: float64, shape: [3, 1], data: [1.0, 2.0, 3.0]}
  x8: {dtype: float64, shape: [3, 1], data: [1.0, 2.0, 3.0]}
  x9: {dtype: float64, shape: [3], data: [1.0, 2.0, 3.0]}
  x10: {dtype: float64, shape: [3], data: [1.0, 2.0, 3.0]}
nodes:
  out: {op: torch.gru, args: [x, y, z, x4, x5, x6, x7, x8, x9, x10], attrs: {num_layers: 2}, item: 1}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
