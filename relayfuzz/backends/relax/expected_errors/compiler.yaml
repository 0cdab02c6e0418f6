# The errors by which Relax's compiler declines a program. judge/expected_errors.py has the format.

- stages: [compile]
  reason: Relax has no kernel for this form
  raised:
    src/relax/backend/vm/codegen_vm.cc:
      [CodeGenVM cannot handle this intrinsic now, CodeGenVM cannot emit this Relax operator]
    src/relax/backend/vm/codegen_vm_tir.cc:
      [CodeGenVMTIR cannot handle this intrinsic now, CodeGenVMTIR cannot emit this Relax operator]

- stages: [script]
  reason: this release of TVM lacks an attribute of the operator
  raised:
    "": [got an unexpected keyword argument]

- stages: [compile]
  only_if: a value is not finite
  reason: TVM refuses to divide by a constant zero
  raised:
    src/arith/const_fold.h: [Divide by zero]
