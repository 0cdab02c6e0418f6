# The errors by which an operator outside nn declines a form. judge/expected_errors.py has the format.

- stages: [script]
  reason: Relax's operator takes other ranks than Relay's
  raised:
    src/relax/op/tensor/manipulate.cc: [meshgrid expects each input tensor to be 1D]

- stages: [compile, run]
  reason: TVM's sort takes other dtypes only
  raised:
    src/runtime/extra/contrib/sort/sort.cc: [Unsupported input dtype, Unsupported output dtype]
