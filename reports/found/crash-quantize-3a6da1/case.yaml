# LegalizeOps: crash in quantize when out_dtype is uint16 and the data is float16: ValueError
version: 1
source: relax
inputs:
  x: {dtype: float16, shape: [1], data: [1.0]}
  y: {dtype: float16, shape: [1], data: [1.0]}
  z: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: relax.quantize, args: [x, y, z], attrs: {out_dtype: "uint16"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
