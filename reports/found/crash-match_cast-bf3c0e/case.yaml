# ConvertLayout: crash in match_cast after nn.conv1d (float32): ValueError: DataflowVar lv is not defined.
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  v1: {op: relax.nn.conv1d, args: [x, y], attrs: {padding: [1]}}
  out: {op: match_cast, args: [v1], attrs: {through: "rank"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [ConvertLayout]}
