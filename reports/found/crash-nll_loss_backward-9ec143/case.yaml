# fused-inlined: crash in grad.nll_loss_backward (float32, int32, ignore_index): TypeError
version: 1
source: relax
inputs:
  x: {dtype: float32, shape: [], data: [1.0]}
  y: {dtype: int32, shape: [1], data: [1]}
  z: {dtype: float32, shape: [1, 2], data: [1.0, 2.0]}
nodes:
  out: {op: relax.grad.nll_loss_backward, args: [x, z, y], attrs: {ignore_index: 0}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
