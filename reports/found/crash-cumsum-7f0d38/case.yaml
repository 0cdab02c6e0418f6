# from_exported_program: crash in torch.cumsum when the data is bool: Check failed: (t.MatchesCode(DLDataTypeCode::kDLFloat)) is false
version: 1
source: torch
inputs:
  x: {dtype: bool, shape: [2], data: [true, true]}
nodes:
  out: {op: torch.cumsum, args: [x], attrs: {dim: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
