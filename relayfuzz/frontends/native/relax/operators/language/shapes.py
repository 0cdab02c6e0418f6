"""Shapes as values, and `match_cast`, which checks a shape at run time and names its extents."""

from typing import Literal, get_args

import numpy as np

from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, coin_flip
from relayfuzz.operators.record import Reach
from relayfuzz.operators.relax import Operand, new_names, relax_call, tensor_type
from relayfuzz.operators.spelling import Code, literal
from relayfuzz.program.tensors import DTYPES, Array, require

Through = Literal["same", "rank", "dtype", "names"]
Use = Literal["reshape", "broadcast_to"]
Via = Literal["expression", "variable", "shape_of", "tensor"]


def match_cast(x: Array, *, through: Through = "same") -> Array:
    """Return `x`, which is cast back to its type after a cast to one that says less.

    That one gives the `rank` and dtype, the `dtype` alone, or new `names` for the extents.
    """
    return x


def write_match_cast(x: Operand, *, through: Through, builder: str) -> Code:
    looser = {
        "rank": f'R.Tensor(ndim={x.ndim}, dtype="{x.dtype}")',
        "dtype": f'R.Tensor(dtype="{x.dtype}")',
        "names": tensor_type(new_names(x.ndim), x.dtype).source,
    }
    source = (
        x.source if through == "same" else f"{builder}.match_cast({x.source}, {looser[through]})"
    )
    return Code(f"{builder}.match_cast({source}, {tensor_type(x.known_dims, x.dtype).source})")


def shaped(x: Array, like: Array, *, by: Use = "reshape", via: Via = "expression") -> Array:
    """Return `x` in the shape of `like`, which the operator `by` is given as a shape value."""
    require(like.ndim, "the shape must have an axis")
    return x.reshape(like.shape) if by == "reshape" else np.broadcast_to(x, like.shape).copy()


def write_shaped(x: Operand, like: Operand, *, by: Use, via: Via, builder: str) -> Code:
    shape, lines = Code(f"relax.ShapeExpr({literal(like.known_dims)})"), []
    if via == "variable":
        shape = Code(f"{builder}.emit({shape.source})")
    elif via != "expression":  # An operator has a kernel only where its extents have names.
        value = relax_call("shape_of", like)
        if via == "tensor":
            value = relax_call("tensor_to_shape", relax_call("shape_to_tensor", value))
        shape = Code("extents")
        lines = [
            f"extents = {literal(new_names(like.ndim))}",
            f"{builder}.match_cast({value.source}, R.Shape(extents))",
        ]
    source = relax_call(by, x, shape).source
    if via != "expression":
        source = f"{builder}.match_cast({source}, {tensor_type(like.known_dims, x.dtype).source})"
    return Code("\n".join([*lines, source]))


def draw_shaped(d: Draft) -> Call:
    like, via = d.tensor(DTYPES, NOT_SCALAR), d.rng.choice(get_args(Via))
    if coin_flip(d):
        return call(d.partner(like), like, by="broadcast_to", via=via)
    return call(d.apply("relax.permute_dims", like), like, via=via)


OPERATORS = [
    Construct(
        name="match_cast",
        meaning=match_cast,
        draw=lambda d: call(d.tensor(DTYPES), through=d.rng.choice(get_args(Through))),
        relax=write_match_cast,
        reach=Reach.ELEMENT,
        share=2,
    ),
    Construct(
        name="shaped",
        argument_dtypes=None,
        meaning=shaped,
        draw=draw_shaped,
        relax=write_shaped,
        # A type may not name a shape that is a dataflow variable.
        opens_dataflow=lambda attrs: True if attrs.get("via") == "variable" else None,
        share=3,
    ),
]
