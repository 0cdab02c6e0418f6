# BackwardFoldScaleAxis: crash in nn.batch_norm after nn.conv2d when the data is not float32: data types float64 and float32 do not match in BroadcastRel
version: 1
source: relay
inputs:
  x: {dtype: float64, shape: [1, 1, 1, 1], data: [1.0]}
  y: {dtype: float64, shape: [1, 1, 1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: float32, shape: [1], data: [1.0]}
  x5: {dtype: float32, shape: [1], data: [1.0]}
  x6: {dtype: float32, shape: [1], data: [1.0]}
nodes:
  v1: {op: nn.conv2d, args: [y, x], attrs: {channels: 1, kernel_size: [1, 1], out_dtype: "float32"}}
  out: {op: nn.batch_norm, args: [v1, x5, x6, z, x4]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
