# from_onnx: crash in If (float32, bool): KeyError: Var(x3, ty=TensorType([1], float32))
version: 1
source: onnx
inputs:
  x3: {dtype: float32, shape: [1], data: [1.0]}
  x4: {dtype: bool, shape: [1], data: [true]}
nodes:
  v5: {op: If, args: [x4, x3], attrs: {then_branch: [[], [], ["$0"]], else_branch: [[], [], ["$0"]]},
    item: 0}
outputs: [v5]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
