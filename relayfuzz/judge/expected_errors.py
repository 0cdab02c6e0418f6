"""Every error that is not simply a crash, each with its reason. Patterns are searched for."""

from dataclasses import dataclass, field

UNSUPPORTED = {
    r"The following operators are not implemented": "the converter says that it lacks an operator",
    r"Graph Executor only supports static graphs": "the graph executor has no dynamic shapes",
    r"Graph executor does not support control flow": "the graph executor has no control flow",
    r"^NotImplementedError": "TVM says that this form is not implemented",
    r"^OpNotImplemented|^OpAttributeUnImplemented": "the converter says that it lacks this form",
    r"(?i)(?:not|n't) (?:yet |currently |been )?(?:suppo|implemented)|unsupported": (
        "TVM says that it does not support this form"
    ),
    r"(?i)\bonly\b.* support|supports? only|currently only|can be float": (
        "TVM says that it supports other forms only"
    ),
    r"schedule not registered for": "the operator has no schedule for this target",
    # An nn.contrib operator is one that TVM itself brought in, so that is its own fault.
    r"cannot find ShapeFunc for (?!nn\.contrib_)": "the operator takes no dynamic shape",
    r"Invalid type of axis: .*\b(?:Any|SizeVar)\b": "the schedule takes a dynamic batch only",
    r"axis needs to be defined for dynamic input": "squeeze needs an axis on a dynamic shape",
    r"non-batch dimensions to have positive length": "the converter takes no empty input",
    r"Expr must be a constant expr": "a quantised operator needs its scales as literals",
    r"power only applies to float": "TVM has no integer power",
    r"CodeGenVM cannot handle this intrinsic now": "Relax has no kernel for this form",
    r"Non single or double precision floating point in Mod": "cuda has no float16 remainder",
}
"""TVM declines by design. The engine is skipped."""

OF_A_NORMAL_FORM = r"doesn't have an FTVMStrategy registered"
"""Only SimplifyInference lowers such an operator, and it does not see through `let`. So this is no
crash where an optional pass has brought in `let` first, even if a converter chose the operator."""

DIVISION_BY_ZERO = "Divide by zero"

OF_UNDEFINED_INPUT = (
    DIVISION_BY_ZERO,
    r"Shift amount must be non-negative",
    r"Literal value \S+ exceeds (?:min|max)imum",
    r"cannot make uint from negative value",
)
"""Fair answers to a program that has left an operator's defined domain."""

TRAPS = ("SIGFPE", "SIGSEGV", "SIGBUS", "SIGILL", "SIGTRAP", "SIGABRT")
"""Likewise, where it divides by zero or indexes out of range."""

OUT_OF_MEMORY = (r"std::bad_alloc", r"LLVM ERROR: out of memory", r"Cannot allocate memory")

OF_MANY_CAUSES = (
    r"^SIG[A-Z]+$|^exit\(",
    r"DiagnosticError|The Relay type checker|type inference pass was unable",
    r"Cannot match type|mismatched types|types mismatch",
    r"Incompatible broadcast",
    r"Assert fail",  # A kernel was handed a tensor of another shape than it was built for.
    r"Memory verification failed",  # Some operator has no GPU schedule.
    r"source maps are not populated",
    r"^relay/(?:frontend/\w+\.py:infer_|expr_functor)",  # The converter checking its own work.
)
"""Errors and sites that say where a fault was noticed, not where it lies. The operators tell."""


@dataclass(frozen=True)
class Workaround:
    """Gets past a crash that would hide other bugs. The crash is reported all the same."""

    error: str
    disabled_passes: tuple[str, ...]
    config: dict[str, bool] = field(default_factory=dict)


DEBUG_RECORDS = "#dbg_declare|TrailingDbgRecords"
"""With LLVM 21 and later, the debug record of a Let fails the verifier (apache/tvm#18585), or
trips an assertion that hides some other error."""

MASKS = ("TrailingDbgRecords",)
"""Crashes that follow from another one, which is reported in their place where it is found."""

WORKAROUNDS = (
    Workaround(DEBUG_RECORDS, ("tir.CommonSubexprElimTIR",), {"tir.disable_vectorize": True}),
    # Constant folding compiles in a fresh context, which the workaround above does not reach.
    Workaround(DEBUG_RECORDS, ("FoldConstant",)),
)
"""Tried in order, each on top of those before it."""
