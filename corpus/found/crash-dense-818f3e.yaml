# CombineParallelDense: crash in nn.dense after nn.dense when the pass ToANormalForm is applied and the opt level is above 3: Check failed: (WellFormed(e)) is false
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1], data: [1.0]}
  y: {dtype: float32, shape: [1, 1], data: [1.0]}
  z: {dtype: float32, shape: [1, 1], data: [1.0]}
constants:
  c: {dtype: float32, shape: [1, 1], data: [1.0]}
nodes:
  v1: {op: nn.dense, args: [x, y]}
  v2: {op: nn.dense, args: [x, z]}
  out: {op: nn.dense, args: [x, c]}
outputs: [v1, v2, out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 4, passes: [ToANormalForm]}
