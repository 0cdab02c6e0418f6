"""Regular expressions for the crashes that a signature alone does not explain."""

OF_UNDEFINED_INPUT = (
    r"Divide by zero",
    r"Shift amount must be non-negative",
    r"Literal value \S+ exceeds (?:min|max)imum",
    r"cannot make uint from negative value",
)
"""Errors that are no bug when an operand lies outside its operator's defined domain."""

TRAPS = ("SIGFPE", "SIGSEGV", "SIGBUS", "SIGILL", "SIGTRAP", "SIGABRT")
"""Signals that are no bug when a program divides by zero or indexes out of range."""

OF_MANY_CAUSES = (
    r"^SIG[A-Z]+$|^exit\(",
    r"DiagnosticError|The Relay type checker|type inference pass was unable",
    r"Cannot match type|mismatched types|types mismatch",
    r"Incompatible broadcast",
    r"Assert fail",  # A kernel was handed a tensor of another shape than it was built for.
    r"Memory verification failed",  # Some operator has no GPU schedule.
    r"\bCUDA(?:Launch Error)?: ",  # Some kernel was refused, or met a fault.
    r"CodeGenVM\w* cannot",  # Some operator was not lowered.
    r"src/relax/(?:analysis/well_formed|ir/block_builder)\.cc",  # Some pass made invalid Relax.
    r"source maps are not populated",
    r"^relay/(?:frontend/\w+\.py:infer_|expr_functor)",  # The converter checking its own work.
    r"/onnx\w*\.py:(?:_convert_operator >|_construct_nodes >|from_onnx\b)",  # The same.
)
"""Errors and sites that show where a fault was noticed, and not where it lies.

Such crashes are told apart by the operators of their minimal cases.
"""
