"""Calls to TIR: a kernel of the program's own, which applies a few steps to each element."""

from typing import Literal, get_args

from relayfuzz.frontends.native.operators.language.recursion import (
    draw_alike,
    loop_construct,
    require_one_shape,
)
from relayfuzz.frontends.native.operators.language.steps import (
    DEFAULT_STEP,
    Rounds,
    Step,
    draw_step,
)
from relayfuzz.operators.draft import Call, Draft, call
from relayfuzz.operators.record import SAME
from relayfuzz.operators.relax import Operand, refuse_if
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import NUMBERS, Array

Form = Literal["single", "pair"]

EXPRESSIONS = {
    "add": "({} + b(*i))",
    "subtract": "({} - b(*i))",
    "multiply": "({} * b(*i))",
    "maximum": "tvm.te.max({}, b(*i))",
    "minimum": "tvm.te.min({}, b(*i))",
    "negative": "(-{})",
    "nn.relu": "tvm.te.max({}, tvm.tirx.const(0, a.dtype))",
}


def call_tir(x: Array, y: Array, *, step: Step = DEFAULT_STEP, form: Form = "single") -> Rounds:
    """Return one round of the step. In the form `pair`, the kernel first returns a copy of `y`."""
    require_one_shape(x, y)
    return Rounds(step, x, [y])


def write_call_tir(x: Operand, y: Operand, *, step: Step, form: Form, builder: str) -> Code:
    refuse_if(None in x.dims or x.dims != y.dims, "extents that may differ")
    element = "a(*i)"
    for op in step:
        element = EXPRESSIONS[op].format(element)
    computes = f"tvm.te.compute(a.shape, lambda *i: {element})"
    if form == "pair":
        computes = f'[tvm.te.compute(a.shape, lambda *i: b(*i), "copy"), {computes}]'
    # The kernel belongs in the module of `bb`, even where a local function calls it.
    source = (
        f'bb.call_te(lambda a, b: {computes}, {x.source}, {y.source}, primfunc_name_hint="own")'
    )
    return Code(f"{builder}.emit({source})[1]" if form == "pair" else source)


def draw_call_tir(d: Draft) -> Call:
    x, y = draw_alike(d, NUMBERS, 2)
    return call(x, y, step=draw_step(d, x.dtype), form=d.rng.choice(get_args(Form)))


OPERATORS = [
    loop_construct(
        "call_tir",
        call_tir,
        argument_dtypes=(SAME, SAME),
        draw=draw_call_tir,
        relax=write_call_tir,
        terms=lambda args, result: 4,
        share=2,
    )
]
