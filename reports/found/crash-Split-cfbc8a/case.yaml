# from_onnx: crash in Split (float32, empty): split_indices must be sorted
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: Split, args: [x], attrs: {split: [0, 1, 0], outputs: 3}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
