# Relax: wrong dtype in torch.rnn_relu (int64)
version: 1
source: torch
inputs:
  x: {dtype: int64, shape: [1, 1, 1], data: [1]}
  y: {dtype: int64, shape: [1, 1, 1], data: [1]}
  z: {dtype: int64, shape: [1, 1], data: [1]}
  x4: {dtype: int64, shape: [1, 1], data: [1]}
nodes:
  out: {op: torch.rnn_relu, args: [x, y, z, x4], attrs: {has_biases: false}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled], opt_level: 3}
