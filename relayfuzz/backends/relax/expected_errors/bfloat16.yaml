# The errors by which an operator declines bfloat16. judge/expected_errors.py has the format.

- stages: [script]
  reason: the operator's type rule does not count bfloat16 as a float
  raised:
    src/relax/op/nn/nn.cc:
      - the given input dtype is T.bfloat16
      - but got T.bfloat16

- stages: [compile, script]
  reason: TIR has no such function for bfloat16
  raised:
    src/tirx/op/op.cc: [bfloat16 not supported for isnan, bfloat16 not supported for finiteness]
