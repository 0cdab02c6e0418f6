"""Three ways to choose between two values: If, a match on an ADT, and a write to a reference."""

from typing import Any

import numpy as np

from relayfuzz.operators.construct import Construct, Control, Site
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip
from relayfuzz.operators.record import SAME, Reach
from relayfuzz.program.tensors import BOOL, DTYPES, NUMBERS, Array, require

IF = "$ = relay.If({0}, {1}, {2})"

MATCH = """
    $_adt = relay.GlobalTypeVar("$_adt")
    $_one = relay.Constructor("$_one", [{type}], $_adt)
    $_two = relay.Constructor("$_two", [relay.scalar_type("int32"), {type}], $_adt)
    mod[$_adt] = relay.TypeData($_adt, [], [$_one, $_two])
    $_a, $_b = relay.var("a"), relay.var("b")
    $_first = relay.PatternConstructor($_one, [relay.PatternVar($_a)])
    $_second = relay.PatternConstructor($_two, [relay.PatternWildcard(), relay.PatternVar($_b)])
    $_clauses = [relay.Clause($_first, $_a), relay.Clause($_second, $_b)]
    $ = relay.Match(relay.If({0}, $_one({1}), $_two(relay.const(0), {2})), $_clauses)
"""

REF = """
    $_ref = relay.var("ref")
    $_write = relay.If({0}, relay.RefWrite($_ref, {1}), relay.Tuple([]))
    $_read = relay.Let(relay.var("_"), $_write, relay.RefRead($_ref))
    $ = relay.Let($_ref, relay.RefCreate({2}), $_read)
"""


def choose(condition: Array, then: Array, otherwise: Array) -> Array:
    require(condition.ndim == 0, "the condition must be a scalar")
    require(then.shape == otherwise.shape, "the two values must have one shape")
    return np.where(condition, then, otherwise)


def draw_condition(d: Draft) -> Tensor:
    """Return a scalar bool: either a plain flag, or a comparison on a value of the program."""
    if coin_flip(d, 0.4):
        return d.tensor_of_type("bool", ())
    x = d.tensor(NUMBERS)
    if x.rank:
        x = d.apply(d.rng.choice(["max", "min"]), x)
    return d.apply(d.rng.choice(["less", "greater_equal"]), x, d.tensor_of_type(x.dtype, ()))


def draw_choice(d: Draft) -> Call:
    """Draw a condition, and two arms that are computed from one value."""
    x = d.tensor(DTYPES)
    ops = ["logical_xor"] if x.dtype in BOOL else ["add", "multiply", "maximum"]
    arms = [
        d.apply(d.rng.choice(ops), x, d.tensor_of_type(x.dtype, x.shape)),
        x if coin_flip(d) else d.apply(d.rng.choice(ops), x, d.weights(x.dtype, ())),
    ]
    return call(draw_condition(d), *d.rng.sample(arms, 2))


def choice(name: str, template: str, **more: Any) -> Construct:
    """Return the record of a construct that picks one of two values, written by this template."""

    def write(site: Site) -> list[str]:
        return site.lines(template, type=site.types[1])

    return Construct(
        name=name,
        argument_dtypes=(BOOL, SAME, SAME),
        meaning=choose,
        draw=draw_choice,
        write=write,
        control=Control.BRANCH,
        reach=Reach.ELEMENT,
        **more,
    )


OPERATORS = [
    choice("if", IF, has_variables=False, in_relax=True, share=4),
    choice("match", MATCH),
    # The graph normal form has no order of evaluation, and drops a write whose result is unused.
    choice("ref", REF, executors=("debug",), incompatible_passes=("ToGraphNormalForm",), share=0.4),
]
