# from_onnx: wrong result in LSTM (float32, clip, hidden_size)
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1, 1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 4, 1], data: [1.0, 2.0, 3.0, 4.0]}
  z: {dtype: float32, shape: [1, 4, 1], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  out: {op: LSTM, args: [x, y, z], attrs: {hidden_size: 1, clip: 2.0}, item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
