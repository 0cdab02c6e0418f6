# from_exported_program: crash in F.pad after an input of dynamic shape when mode is replicate: TypeError: broadcast_to requires the input data to be Tensor
version: 1
source: torch
inputs:
  x: {dtype: float32, shape: [2, 2, 1], data: [1.0, 2.0, 3.0, 4.0]}
nodes:
  v1: {op: dynamic, args: [x], attrs: {axes: [0, 1], extents: ["n", "n"]}}
  out: {op: torch.nn.functional.pad, args: [v1], attrs: {pad: [0, 0, 0, 0], mode: "replicate"}}
outputs: [out]
run: {targets: [llvm], executors: [bytecode, compiled, fused-bytecode, fused-compiled, fused-inlined],
  opt_level: 3}
