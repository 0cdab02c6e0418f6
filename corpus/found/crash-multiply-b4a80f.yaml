# BackwardFoldScaleAxis: crash in multiply after nn.conv2d when another argument is a scalar and the data is not float32: data types float64 and float32 do not match in BroadcastRel
version: 1
source: relay
inputs:
  x: {dtype: float64, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float64, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [x, y], attrs: {channels: 1, kernel_size: [1, 1], out_dtype: "float32"}}
  out: {op: multiply, args: [v1, z]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
