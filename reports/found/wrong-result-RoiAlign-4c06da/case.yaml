# from_onnx: wrong result in RoiAlign when another argument holds a fraction
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 1, 2], data: [1.0, 2.0]}
  y: {dtype: float32, shape: [1, 4], data: [0.1, 0.1, 0.6, 0.3]}
  z: {dtype: int64, shape: [1], data: [0]}
nodes:
  out: {op: RoiAlign, args: [x, y, z], attrs: {spatial_scale: 2.0, sampling_ratio: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
