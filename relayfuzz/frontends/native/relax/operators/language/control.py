"""Binding blocks, branches, loops and dynamic inputs. All but the first are Relay's constructs."""

from dataclasses import replace

from relayfuzz.frontends.native.relax.sharing import in_relay_terms
from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Call, Draft, call, maybe
from relayfuzz.operators.record import Operator, Reach
from relayfuzz.program.tensors import DTYPES, Array


def as_in_relay(name: str) -> Operator:
    """Return Relay's construct, with a draw that builds its arguments in Relax."""
    op = operators_of("relay")[name]
    return replace(op, draw=lambda d: op.draw(in_relay_terms(d)))


def block(x: Array, *, dataflow: bool = True) -> Array:
    """Return `x`, which is bound between two blocks. `dataflow` gives the kind of the second."""
    return x


def unused(x: Array, dead: Array) -> Array:
    """Return `x` under a second name. `dead` is computed, and nothing reads it."""
    return x


def draw_unused(d: Draft) -> Call:
    x = d.tensor(DTYPES)
    return call(x, d.apply("relax.equal", x, d.partner(x)))


OPERATORS = [
    *map(as_in_relay, ("if", "loop", "dynamic")),
    Construct(
        name="block",
        meaning=block,
        draw=lambda d: call(d.tensor(DTYPES), dataflow=maybe(d, False, 0.3)),
        relax=lambda x, *, dataflow: x,
        opens_dataflow=lambda attrs: attrs.get("dataflow", True),
        reach=Reach.ELEMENT,
        share=3,
    ),
    Construct(
        name="unused",
        argument_dtypes=None,
        meaning=unused,
        draw=draw_unused,
        relax=lambda x, dead: x,
    ),
]
