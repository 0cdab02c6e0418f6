# executors disagree on undefined behaviour: cast
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [2], data: [17185890000.0, 2148037000.0]}
nodes:
  v1: {op: cast, args: [x], attrs: {dtype: "int8"}}
  out: {op: cast, args: [v1], attrs: {dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
