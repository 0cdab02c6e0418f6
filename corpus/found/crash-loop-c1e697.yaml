# ToANormalForm: crash in loop when the pass ToANormalForm is applied: LCA(16, 26) on graph: IndexedGraph(size = 33) {
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int32, shape: [], data: [1]}
nodes:
  out: {op: loop, args: [x, x, y]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3, passes: [ToANormalForm]}
