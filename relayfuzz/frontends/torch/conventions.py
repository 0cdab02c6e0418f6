"""Conventions that many PyTorch operators share. A converter that misses one fails on them all."""

from relayfuzz.judge.verdict import Failure
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import FLOATS, Array, is_float
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid
from relayfuzz.triage.cause import needs_scalar

SCALAR_OPERANDS = ("other", "exponent", "min", "max", "value", "input", "self")
PROMOTION_RANKS = {"b": 0, "u": 1, "i": 1, "f": 2}


def promotion_in(program: Program) -> str | None:
    """Return the dtype promotion rule that a shrunk program of one node depends on, if any."""
    if len(program.nodes) != 1:
        return None
    ((name, node),) = program.nodes.items()
    args, result = [program.leaves[arg] for arg in node.args], types_of(program)[name]
    if not args or "dtype" in node.attrs or not accepts_floats(program, name):
        return None
    highest = max(map(promotion_rank, args))
    scalars = [node.attrs[key] for key in SCALAR_OPERANDS if key in node.attrs]
    if any({bool: 0, int: 1, float: 2}.get(type(scalar), 0) > highest for scalar in scalars):
        return "a Python scalar promotes a tensor"
    if len({x.dtype for x in args}) > 1:
        return "tensors of different dtypes promote"
    if result.dtype in FLOATS and not is_float(args[0]):
        return "an integer argument gives a float result"
    if result.dtype == "int64" and args[0].dtype != "int64" and not is_float(args[0]):
        return "integers accumulate in int64"
    return None


def other_convention(failure: Failure) -> str | None:
    """Return the convention, other than a rule of promotion, that a shrunk failure is about."""
    program = failure.case.program
    attributes = (program.frontend.operators[op].attribute_types for op in program.ops)
    takes_dim = any(names.keys() & {"dim", "dim0"} for names in attributes)
    if failure.crash and takes_dim and needs_scalar(program):
        return "a scalar has dims 0 and -1"
    if failure.expected and failure.symptom.detail == "dtype":
        dtypes = failure.expected.dtype, failure.actual[failure.engines[0]].dtype.name
        if dtypes == ("int64", "int32") and all(
            x.dtype != "int64" for x in program.leaves.values()
        ):
            return "indices are int32, not int64"
    return None


def promotion_rank(x: Array) -> int:
    """Return the tensor's rank in promotion: bool is below integer, which is below float."""
    return PROMOTION_RANKS[x.dtype.kind]


def accepts_floats(program: Program, name: str) -> bool:
    """Return whether every argument may be a float, so that none is an index or a mask."""
    floats = {leaf: (x != 0).astype("float32") for leaf, x in program.leaves.items()}
    try:
        return types_of(program.with_data(floats))[name].dtype in ("float32", "bool")
    except Invalid:
        return False
