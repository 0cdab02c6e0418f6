# from_onnx: crash in Loop (float32, int64, scalar): Found null pointer node while traversing AST
version: 1
source: onnx
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: int64, shape: [], data: [1]}
nodes:
  out: {op: Loop, args: [y, x], attrs: {omitted: [1], body: [["i", "go", "carried0"], [], ["go", "carried0"]]},
    item: 0}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
