# from_exported_program: crash in torch.eye when the conversion is undecomposed: KeyError: 'dtype'
version: 1
source: torch
nodes:
  out: {op: torch.eye, attrs: {n: 1}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3, conversion: undecomposed}
