# debug: crash in qnn.requantize (int32, compute_dtype): Target context required
version: 1
source: relay
inputs:
  x: {dtype: int32, shape: [1], data: [1]}
nodes:
  out: {op: qnn.requantize, args: [x], attrs: {input_scale: 1.0, input_zero_point: 0, output_scale: 0.01,
      output_zero_point: 0, compute_dtype: "float32"}}
outputs: [out]
run: {targets: [llvm], executors: [debug, graph, vm], opt_level: 3}
