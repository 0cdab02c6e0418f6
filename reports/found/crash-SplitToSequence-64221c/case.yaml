# from_onnx: crash in SplitToSequence (float32): The type of Tuple must be TupleType
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  out: {op: SplitToSequence, args: [x], item: 0}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
