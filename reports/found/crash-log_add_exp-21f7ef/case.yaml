# TOPI: crash in log_add_exp when the data is bfloat16: T.te.tensor_load(metadata["te.Tensor"][0], ax0)
version: 1
source: relax
inputs:
  x: {dtype: bfloat16, shape: [1], data: [1.0]}
  y: {dtype: bfloat16, shape: [1], data: [1.0]}
nodes:
  out: {op: relax.log_add_exp, args: [x, y]}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
