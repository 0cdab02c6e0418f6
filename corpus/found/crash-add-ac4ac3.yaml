# vm: crash in add after dynamic (float32): Assert fail: 0 == T.tvm_struct_get(shape_p0, 0, 4, "int32"), vm_mod_shape_fun...
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1], data: [1.0]}
  y: {dtype: float32, shape: [], data: [1.0]}
nodes:
  v1: {op: dynamic, args: [x]}
  out: {op: add, args: [y, v1]}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 1}
