"""What `torch.export` captures and a trace cannot hold: dynamic shapes, and a branch on data."""

from dataclasses import replace

from relayfuzz.frontends.torch.operators.eager import eager, relax_only, template
from relayfuzz.frontends.torch.operators.operands import REALS, operand
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call
from relayfuzz.operators.dynamic import DYNAMIC_INPUT
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, is_float, require


def draw_cond(d: Draft) -> Call:
    return call(d.tensor_of_type("bool", ()), operand(d, REALS, NOT_SCALAR))


def require_flag(flag: Array, x: Array) -> None:
    require(flag.dtype == bool and not flag.ndim, "the condition must be a scalar bool")
    require(is_float(x), "it takes floats")


# PyTorch compiles the branches even of an eager `torch.cond`, so the meaning does without it.
BRANCH = eager(
    "torch.cond",
    "",
    draw_cond,
    Accuracy.ARITHMETIC,
    Reach.WHOLE,
    tensors=2,
    spell=template("{1} + 1 if {0} else -{1}"),
    check=require_flag,
    terms=lambda args, result: 1,
    frequency=0.3,
)

OPERATORS = relax_only(
    [
        replace(DYNAMIC_INPUT, spell=lambda args, attrs: args[0]),
        replace(BRANCH, spell=template("torch.cond({0}, lambda t: t + 1, lambda t: -t, [{1}])")),
    ]
)
