"""Shapes as values, and `match_cast`, which checks a shape at run time and names its extents."""

from typing import Literal, get_args

import numpy as np

from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, coin_flip
from relayfuzz.operators.record import Reach
from relayfuzz.operators.relax import Operand, relax_call, tensor_type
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
    names = [Code(f'tvm.tirx.Var("d{axis}", "int64")') for axis in range(x.ndim)]
    looser = {
        "rank": f'R.Tensor(ndim={x.ndim}, dtype="{x.dtype}")',
        "dtype": f'R.Tensor(dtype="{x.dtype}")',
        "names": tensor_type(names, x.dtype).source,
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
    dims = literal(like.known_dims)
    shape = relax_call("shape_of", like)
    if via == "tensor":
        shape = relax_call("tensor_to_shape", relax_call("shape_to_tensor", shape))
    if via == "expression":
        shape = Code(f"relax.ShapeExpr({dims})")
    elif via == "variable":
        shape = Code(f"{builder}.emit(relax.ShapeExpr({dims}))")
    else:  # An operator has a kernel only where its shape is known in terms of names.
        shape = Code(f"{builder}.match_cast({shape.source}, R.Shape({dims}))")
    cast = f"{builder}.match_cast({relax_call(by, x, shape).source}, "
    return Code(cast + f"{tensor_type(like.known_dims, x.dtype).source})")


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
        share=3,
    ),
]
