# ConvertLayout: crash in torch.chunk (float32): Invalid Call
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.chunk, args: [x], attrs: {chunks: 1}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout/channels-first]}
