# bytecode, compiled, fused-bytecode, fused-compiled: crash in torch.isfinite (float32): Check failed: (t.MatchesCode(DLDataTypeCode::kDLFloat)) is false
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: torch.isfinite, args: [x]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
