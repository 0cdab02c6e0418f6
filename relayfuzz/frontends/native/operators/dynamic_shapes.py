"""Operators whose result has a shape that depends on values.

Each `dyn` operator is its static twin, with some attributes given as tensors, last of all.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from relayfuzz.frontends.native.operators import creation, resizing, scattering, sorting
from relayfuzz.frontends.native.operators.attributes import INDICES, without_attributes
from relayfuzz.frontends.native.operators.shapes import axes, joining, margins
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Rejected,
    Tensor,
    call,
    coin_flip,
    nonempty_tensor,
)
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import Code, calling
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import BOOL, INTEGERS, Array, Dtypes, require

DYNAMIC_EXECUTORS = ("debug", "vm")
FAMILIES = (axes, creation, joining, margins, resizing, scattering, sorting)
STATIC: dict[str, Operator] = {op.name: op for family in FAMILIES for op in family.OPERATORS}


def draw_tensor_holding(d: Draft, value: Any, dtype: str) -> Tensor:
    """Draw a tensor that holds `value`, as a constant plus a zero.

    The zero is either an input or a constant, which DynamicToStatic folds.
    """
    return d.apply("add", d.constant(value, dtype), d.tensor_of_type(dtype, (), (0, 0)))


def twin(
    name: str, *moved: str, held_in: Dtypes = INDICES, without: Sequence[str] = ()
) -> Operator:
    """Return the `dyn` record of a static operator.

    The `moved` attributes become tensor arguments, and those in `without` are dropped.
    """
    static = STATIC[name]
    first = len(static.argument_dtypes or ())

    @cache
    def adapter(key: str) -> TypeAdapter[Any]:
        return TypeAdapter(static.attribute_types[key])

    def as_static(rule: Any) -> Any:
        def apply(*args: Array, **attrs: Any) -> Any:
            for key, x in zip(moved, args[first:], strict=True):
                require(x.size <= 64, f"{key} is too long")
                attrs[key] = adapter(key).validate_python(x.tolist())
            require(min(attrs.get("newshape", [0])) >= -1, "newshape must settle the rank")
            return rule(*args[:first], **attrs)

        return rule and apply

    def draw(d: Draft) -> Call:
        drawn, dtype = static.draw(d), d.rng.choice(held_in)
        if any(drawn.attrs.get(key, ()) == () for key in moved) or drawn.attrs.keys() & without:
            raise Rejected
        tensors = [draw_tensor_holding(d, drawn.attrs[key], dtype) for key in moved]
        attrs = {key: value for key, value in drawn.attrs.items() if key not in moved}
        return call(*drawn.args, *tensors, **attrs)

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        tensors = dict(zip(moved, map(Code, args[first:]), strict=True))
        return (static.spell or calling(f"relay.{name}"))(args[:first], {**tensors, **attrs})

    # Not `replace`: the twin has neither the Relax rule nor the dynamic arguments of `static`.
    return Operator(
        name=f"dyn.{name}",
        dtypes=static.dtypes,
        argument_dtypes=(*(static.argument_dtypes or ()), *[held_in] * len(moved)),
        meaning=as_static(static.meaning),
        documented={rule: as_static(holds) for rule, holds in static.documented.items()},
        defined=as_static(static.defined),
        stable=as_static(static.stable),
        magnitude=as_static(static.magnitude),
        precision=static.precision,
        terms=static.terms,
        draw=draw,
        accuracy=static.accuracy,
        reach=static.reach if held_in == INDICES else Reach.WHOLE,
        spell=spell,
        attributes=without_attributes(static, *moved, *without).attribute_types,
        dtype_attribute=static.dtype_attribute,
        executors=DYNAMIC_EXECUTORS,
        dynamic=True,
        frequency=0.05,
    )


def argwhere(x: Array) -> Array:
    require(1 <= x.ndim <= 5, "it takes ranks from 1 to 5")
    return np.argwhere(x).astype("int32")


OPERATORS = [
    twin("reshape", "newshape"),
    twin("squeeze", "axis"),
    twin("expand_dims", "axis"),
    twin("broadcast_to", "shape"),
    twin("tile", "reps"),
    twin("strided_slice", "begin", "end", "strides", without=["axes"]),
    twin("nn.pad", "pad_width"),
    twin("full", "shape"),
    twin("zeros", "shape"),
    twin("ones", "shape"),
    twin("one_hot", "depth"),
    twin("sparse_to_dense", "output_shape"),
    twin("topk", "k"),
    twin("image.resize2d", "size"),
    twin("nn.upsampling", "scale_h", "scale_w", held_in=("float32",)),
    twin("nn.upsampling3d", "scale_d", "scale_h", "scale_w", held_in=("float32",)),
    Operator(
        name="argwhere",
        dtypes=BOOL + INTEGERS,  # With floats, rounding would decide the shape.
        meaning=argwhere,
        draw=lambda d: call(nonempty_tensor(d, BOOL if coin_flip(d) else INTEGERS)),
        accuracy=Accuracy.EXACT,
        reach=Reach.WHOLE,
        executors=DYNAMIC_EXECUTORS,
        dynamic=True,
        frequency=0.1,
    ),
]
