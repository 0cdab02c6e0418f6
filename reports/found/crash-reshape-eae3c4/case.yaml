# Relax: crash in reshape after arange when end is negative: ValueError
version: 1
source: relax
nodes:
  v1: {op: relax.arange, attrs: {start: 0, end: -6, step: -2}}
  out: {op: relax.reshape, args: [v1], attrs: {shape: [0]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
