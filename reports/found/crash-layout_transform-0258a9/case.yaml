# LegalizeOps: crash in layout_transform when the data is bool: ScheduleError
version: 1
source: relax
inputs:
  x: {dtype: bool, shape: [1], data: [true]}
nodes:
  out: {op: relax.layout_transform, args: [x], attrs: {index_map: ["i0"]}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
