# from_onnx: crash in Attention (float32): KeyError: 'num_heads'
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
nodes:
  out: {op: Attention, args: [x, y, y], attrs: {q_num_heads: 1, kv_num_heads: 1, opset: 23}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
