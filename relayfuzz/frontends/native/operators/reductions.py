"""Operators that reduce some axes to one value."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Ints, Positives, checked_axes
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    axes_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import exponent_room, exponent_sizes, reduced_terms
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code, Rule
from relayfuzz.program.tensors import (
    BOOL,
    FLOATS,
    NUMBERS,
    Array,
    Dtypes,
    Shape,
    extremes,
    is_float,
    require,
)


def reduced_axes(rank: int, axis: Shape | None, exclude: bool) -> Shape:
    require(axis != (), "axis is empty; leave it out to reduce every axis")
    require(axis or not exclude, "exclude needs an axis")
    named = tuple(range(rank)) if axis is None else checked_axes(axis, rank)
    return tuple(a for a in range(rank) if (a in named) != exclude)


def draw_reduction(d: Draft, dtypes: Dtypes, **attrs: Any) -> Call:
    x = d.tensor(dtypes, NOT_SCALAR)
    axis = maybe(d, axes_of(d, x.rank), 0.9)
    exclude = maybe(d, True, 0.2) if axis and len(axis) < x.rank else None
    return call(x, axis=axis, keepdims=maybe(d, True), exclude=exclude, **attrs)


def over_axes(reduce: Callable[..., Any], dtype: str | None = None) -> Callable[..., Array]:
    def meaning(
        x: Array, *, axis: Ints | None = None, keepdims: bool = False, exclude: bool = False
    ) -> Array:
        result = reduce(x, axis=reduced_axes(x.ndim, axis, exclude), keepdims=keepdims)
        return np.asarray(result).astype(dtype or x.dtype)

    return meaning


def relax_axes(x: Operand, axis: Shape | None, exclude: bool) -> Shape | None:
    """Return the axes for Relax to reduce, as it has no `exclude`."""
    axes = reduced_axes(x.ndim, axis, exclude)
    refuse_if(not axes, "no axis to reduce")
    return axes if exclude else axis


def relax_reduction(name: str) -> Rule:
    def rule(x: Operand, *, axis: Shape | None, keepdims: bool, exclude: bool) -> Code:
        return relax_call(name, x, axis=relax_axes(x, axis, exclude), keepdims=keepdims or None)

    return rule


def reduction(
    name: str, dtypes: Dtypes, reduce: Callable[..., Any], accuracy: Accuracy, **more: Any
) -> Operator:
    """Return the record of a reduction. Unless `relax` is given, Relax has it by the same name."""
    more.setdefault("relax", relax_reduction(name))
    return Operator(
        name=name,
        dtypes=dtypes,
        meaning=over_axes(reduce),
        draw=lambda d: draw_reduction(d, dtypes),
        accuracy=accuracy,
        reach=Reach.TRACED if dtypes != BOOL else Reach.WHOLE,
        terms=reduced_terms,
        **more,
    )


def index_reduction(name: str, find: Callable[..., Any], **more: Any) -> Operator:
    def meaning(
        x: Array,
        *,
        axis: Ints | None = None,
        keepdims: bool = False,
        exclude: bool = False,
        select_last_index: bool = False,
    ) -> Array:
        """Return the index of the extreme. Over several axes, it indexes those axes flattened."""
        axes = reduced_axes(x.ndim, axis, exclude)
        require(axes, "there is no axis to reduce")
        kept = [extent for a, extent in enumerate(x.shape) if a not in axes]
        rows = np.moveaxis(x, axes, range(-len(axes), 0)).reshape(*kept, -1)
        last = rows.shape[-1] - 1
        index = last - find(rows[..., ::-1], axis=-1) if select_last_index else find(rows, axis=-1)
        return np.asarray(np.expand_dims(index, axes) if keepdims else index, "int32")

    def relax(x: Operand, *, axis: Shape | None, keepdims: bool, exclude: bool) -> Code:
        axes = relax_axes(x, axis, exclude)
        refuse_if(axes and len(axes) > 1, "several axes")
        index = relax_call(name, x, axis=axes[0] if axes else None, keepdims=keepdims or None)
        return relax_call("astype", index, "int32")

    return Operator(
        name=name,
        dtypes=NUMBERS,
        meaning=meaning,
        draw=lambda d: draw_reduction(d, NUMBERS, select_last_index=maybe(d, True, 0.3)),
        accuracy=Accuracy.EXACT,
        reach=Reach.WHOLE,
        relax=relax,
        family="argmax",
        **more,
    )


def partial_products_fit(x: Array, **attrs: Any) -> Array:
    """Return where every partial product fits the dtype, in any order of multiplication."""
    return exponents_fit(x, lambda sizes: over_axes(np.sum)(sizes, **attrs))


def exponents_fit(factors: Array, add: Callable[[Array], Array]) -> Array:
    """Return where the factors' exponents, as summed by `add`, fit the dtype.

    Integers always pass, because their overflow is found elsewhere.
    """
    if not is_float(factors):
        return np.asarray(True)
    return np.asarray(add(exponent_sizes(factors)) < exponent_room(factors.dtype.name))


def variance(
    x: Array,
    *,
    axis: Ints | None = None,
    keepdims: bool = False,
    exclude: bool = False,
    unbiased: bool = False,
) -> Any:
    axes = reduced_axes(x.ndim, axis, exclude)
    require(axes, "there is no axis to reduce")
    require(math.prod(x.shape[a] for a in axes) > unbiased, "there are too few elements")
    return x.var(axes, ddof=int(unbiased), keepdims=keepdims)


def squares_fit(x: Array, **attrs: Any) -> bool:
    """Return whether a sum of squared differences stays in the range of the dtype."""
    return bool(4 * np.square(x, dtype="float64").sum() < extremes(x.dtype.name)[1])


def collapse_sum(x: Array, *, shape: Positives) -> Array:
    """Sum `x` down to `shape`, which is the reverse of broadcasting."""
    require(shape and np.broadcast_shapes(shape, x.shape) == x.shape, "it does not collapse so")
    padded = (1,) * (x.ndim - len(shape)) + shape
    axes = tuple(axis for axis, extent in enumerate(padded) if extent == 1)
    return np.asarray(x.sum(axes, x.dtype)).reshape(shape)


def collapse(name: str, like: bool) -> Operator:
    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, NUMBERS)
        shape = tuple(1 if coin_flip(d, 0.4) else n for n in x.shape[d.rng.randrange(x.rank) :])
        return call(x, d.tensor_of_type(x.dtype, shape)) if like else call(x, shape=shape)

    return Operator(
        name=name,
        dtypes=NUMBERS,
        argument_dtypes=(SAME, SAME) if like else (SAME,),
        meaning=(lambda x, y: collapse_sum(x, shape=y.shape)) if like else collapse_sum,
        draw=draw,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=reduced_terms,
        relax=counterpart(name, "" if like else "shape"),
        family="collapse_sum",
        frequency=0.3,
    )


OPERATORS = [
    reduction(
        "sum",
        NUMBERS,
        np.sum,
        Accuracy.ARITHMETIC,
        takes_dynamic=Dynamic.ALL,
        stand_in=3,
        frequency=2,
    ),
    reduction(
        "prod",
        NUMBERS,
        np.prod,
        Accuracy.ARITHMETIC,
        stable=partial_products_fit,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    reduction("mean", FLOATS, np.mean, Accuracy.ROUNDED, takes_dynamic=Dynamic.ALL),
    reduction(
        "max", NUMBERS, np.max, Accuracy.EXACT, family="max", takes_dynamic=Dynamic.ALL, stand_in=4
    ),
    reduction("min", NUMBERS, np.min, Accuracy.EXACT, family="max", takes_dynamic=Dynamic.ALL),
    reduction(
        "all",
        BOOL,
        np.all,
        Accuracy.EXACT,
        relax=None,
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=0.5,
    ),
    reduction("any", BOOL, np.any, Accuracy.EXACT, relax=None, frequency=0.5),
    index_reduction("argmax", np.argmax, takes_dynamic=Dynamic.ALL),
    index_reduction("argmin", np.argmin, takes_dynamic=Dynamic.ALL),
    Operator(
        name="variance",
        dtypes=FLOATS,
        meaning=variance,
        stable=squares_fit,
        draw=lambda d: draw_reduction(d, FLOATS, unbiased=maybe(d, True, 0.3)),
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=reduced_terms,
        subtracts_mean=True,
        relax=relax_reduction("variance"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    collapse("collapse_sum_to", like=False),
    collapse("collapse_sum_like", like=True),
]
