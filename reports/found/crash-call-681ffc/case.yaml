# InlinePrivateFunctions: crash in call after if, logical_not when form is tuple: ValueError: DataflowVar lv is not defined.
version: 1
source: relax
inputs:
  x: {dtype: bool, shape: [], data: [true]}
  y: {dtype: bool, shape: [1], data: [true]}
  z: {dtype: bool, shape: [1], data: [true]}
  x4: {dtype: bool, shape: [1], data: [true]}
nodes:
  v1: {op: relax.logical_not, args: [x4]}
  v2: {op: if, args: [x, z, y]}
  out: {op: call, args: [v2], attrs: {form: "tuple"}}
outputs: [v1, out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, passes: [InlinePrivateFunctions]}
