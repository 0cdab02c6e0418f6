# AlterOpLayout: crash in dyn.nn.upsampling3d (float32): Check failed: old_cur.size() == new_prd.size() (3 vs. 4)
version: 1
source: relay
inputs:
  x: {dtype: float32, shape: [1, 1, 2, 2, 1], data: [1.0, 2.0, 3.0, 4.0]}
  y: {dtype: float32, shape: [], data: [3.0]}
  z: {dtype: float32, shape: [], data: [1.0]}
  x4: {dtype: float32, shape: [], data: [1.0]}
nodes:
  out: {op: dyn.nn.upsampling3d, args: [x, y, z, x4], attrs: {layout: "NDHWC", coordinate_transformation_mode: "align_corners"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
