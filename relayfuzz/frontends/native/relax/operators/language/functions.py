"""Calls of functions. They change how a value is reached, and never the value."""

from typing import Literal, get_args

from relayfuzz.frontends.native.relax.operators.motifs.following import follow, follow_any
from relayfuzz.operators.construct import Construct, Control
from relayfuzz.operators.draft import Call, Draft, call, coin_flip
from relayfuzz.program.tensors import DTYPES, FLOATS, Array

Form = Literal["local", "closure", "argument", "global", "private", "tuple", "packed", "generic"]

UNARY = ("relax.abs", "relax.negative", "relax.nn.relu", "relax.tanh", "relax.floor")


def called(body: Array, *given: Array, form: Form = "local") -> Array:
    """Return the body's value. The graph has already computed it from the call's arguments."""
    return body


def draw_call(d: Draft, form: str = "") -> Call:
    """Draw a body of a few operators or constructs, and its parameters. One may be unused."""
    form = form or d.rng.choice(get_args(Form))
    if form == "generic":
        x = d.tensor(FLOATS)
        body = d.apply("relax.multiply", follow(d, x, d.rng.choice(UNARY)), d.weights(x.dtype, ()))
        return call(body, x, form=form)
    given = [body := d.tensor(DTYPES)]
    for _ in range(d.rng.choice([1, 1, 2, 3])):
        body = follow_any(d, body)
    if body.dtype != "bool" and coin_flip(d):
        given.append(d.partner(body))
        body = d.apply("relax.maximum", body, given[-1])
    if coin_flip(d, 0.3):
        given.insert(d.rng.randint(0, len(given)), d.tensor_of_type(body.dtype, d.shape(1)))
    return call(body, *given, form=form)


OPERATORS = [
    Construct(
        name="call",
        argument_dtypes=None,
        meaning=called,
        draw=draw_call,
        control=Control.FUNCTION,
        in_relax=True,
        share=8,
    )
]
