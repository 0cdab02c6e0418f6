# The errors by which Relax's compiler declines a program. judge/expected_errors.py has the format.

- stages: [compile]
  only_if: a dynamic shape may be lost
  reason: an operator has no kernel unless Relax can infer its shape
  raised:
    src/relax/backend/vm/codegen_vm.cc: &unlowered
      [cannot handle this intrinsic now, cannot emit this Relax operator]
    src/relax/backend/vm/codegen_vm_tir.cc: *unlowered

- stages: [compile]
  reason: Relax has no kernel for this form
  raised:
    src/relax/backend/vm/codegen_vm.cc: [LegalizeOps declined it]
    src/relax/backend/vm/codegen_vm_tir.cc: [LegalizeOps declined it]

- stages: [script]
  reason: this release of TVM lacks an attribute of the operator
  raised:
    "": [got an unexpected keyword argument]

- stages: [compile]
  only_if: a value is not finite
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]
    src/ir/prim/const_fold.h: [Divide by zero]

- stages: [script, compile]
  only_if: a pass has rewritten the groups
  reason: FuseTIR takes no group in which a kernel was turned back into an operator
  raised:
    src/relax/transform/fuse_tir.cc: [Only call_tir and call_tir_inplace are supported]

- stages: [script, compile]
  only_if: a pass has grouped operators
  reason: FuseTIR takes no group in which constants were folded afterwards
  raised:
    src/relax/transform/fuse_tir.cc: [Tensor constants are not supported in primitive functions]

- stages: [compile]
  only_if: a dynamic shape may be lost
  reason: an operator has no kernel unless Relax knows the shape of each operand
  raised:
    relax/utils.py:_convert_te_arg_helper: [only supports Tensor that has ShapeExpr shape]
