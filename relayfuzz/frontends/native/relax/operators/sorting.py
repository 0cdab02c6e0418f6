"""Operators that order values, or look one up among ordered ones."""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators import sorting
from relayfuzz.frontends.native.operators.attributes import INDICES, IndexDtype, Int, checked_axis
from relayfuzz.frontends.native.operators.gathering import clip_indices, draw_indices, in_range
from relayfuzz.frontends.native.operators.sorting import SORTED, Returned
from relayfuzz.frontends.native.relax.sharing import in_relay_terms, own
from relayfuzz.operators.draft import Call, Draft, axis_of, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.numerics import untied_places
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.tensors import FLOATS, NUMBERS, Array, require

CHANCES = ("float16", "float32", "float64")
"""The dtypes of probabilities. In bfloat16, rounding would decide most samples."""


def ordering(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    defaults = {"dtypes": SORTED, "frequency": 0.5}
    return own(name, meaning=meaning, accuracy=Accuracy.EXACT, reach=Reach.WHOLE, **defaults | more)


def sort(x: Array, *, axis: Int = -1, descending: bool = False) -> Array:
    return sorting.sort(x, axis=axis, is_ascend=not descending)


def argsort(
    x: Array, *, axis: Int = -1, descending: bool = False, dtype: IndexDtype = "int32"
) -> Array:
    return sorting.argsort(x, axis=axis, is_ascend=not descending, dtype=dtype)


def untied(x: Array, axis: int = -1, descending: bool = False, **attrs: Any) -> Array:
    return untied_places(x, axis, not descending)


def draw_sort(d: Draft, **attrs: Any) -> Call:
    x = nonempty_tensor(d, SORTED)
    return call(x, axis=maybe(d, axis_of(d, x.rank), 0.7), descending=maybe(d, True), **attrs)


def topk(
    x: Array,
    *,
    k: Int = 1,
    axis: Int = -1,
    ret_type: Returned = "both",
    largest: bool = True,
    dtype: IndexDtype = "int32",
) -> Any:
    return sorting.topk(x, k=k, axis=axis, ret_type=ret_type, is_ascend=not largest, dtype=dtype)


def top_untied(x: Array, largest: bool = True, **attrs: Any) -> Any:
    return sorting.top_untied(x, is_ascend=not largest, **attrs)


def draw_topk(d: Draft) -> Call:
    drawn = sorting.draw_topk(d)
    attrs = dict(drawn.attrs)
    largest = False if attrs.pop("is_ascend") else None
    return call(*drawn.args, largest=largest, **attrs)


def lower_middle(rows: Array, x: Array, axis: int | None, keepdims: bool) -> Array:
    """Return the middle of each row along the axis, in the shape of a reduction of `x`."""
    at = checked_axis(axis or 0, rows.ndim)
    middle = rows.take((rows.shape[at] - 1) // 2, at)
    reduced = tuple(range(x.ndim)) if axis is None else at
    return np.asarray(np.expand_dims(middle, reduced) if keepdims else middle)


def median(x: Array, *, axis: Int | None = None, keepdims: bool = False) -> Any:
    """Return the median. Along an axis, return its index too."""
    require(x.ndim and x.size, "it takes neither a scalar nor an empty tensor")
    values = lower_middle(np.sort(x, axis), x, axis, keepdims)
    if axis is None:
        return values
    return values, lower_middle(x.argsort(axis), x, axis, keepdims).astype("int64")


def median_stable(x: Array, axis: int | None = None, keepdims: bool = False) -> Any:
    """Return where the two middles of an even count are equal, and where an index has no tie."""
    rising = np.sort(x, axis)
    lower, upper = (lower_middle(r, x, axis, keepdims) for r in (rising, np.flip(rising, axis)))
    if axis is None:
        return lower == upper
    is_alone = lower_middle(untied_places(x, axis, ascending=True), x, axis, keepdims)
    return lower == upper, is_alone & (lower == upper)


def draw_median(d: Draft) -> Call:
    x = nonempty_tensor(d, SORTED)
    odd = [axis for axis in range(-x.rank, x.rank) if x.shape[axis] % 2]
    axis = maybe(d, d.rng.choice(odd or [None]), 0.6 if x.size % 2 else 1)
    return call(x, axis=axis, keepdims=maybe(d, True))


def bucketize(
    x: Array, boundaries: Array, *, out_int32: bool = False, right: bool = False
) -> Array:
    require(boundaries.ndim == 1 and boundaries.size, "the boundaries must be a vector")
    return sorting.searchsorted(boundaries, x, right=right, dtype="int32" if out_int32 else "int64")


def draw_bucketize(d: Draft) -> Call:
    x = nonempty_tensor(d, NUMBERS)
    if x.dtype in FLOATS and coin_flip(d, 0.3):
        boundaries = d.apply("relax.sort", d.tensor_of_type(x.dtype, (d.rng.randint(1, 5),)))
    else:  # Whole numbers, on which some values will fall.
        choices = range(0 if x.dtype.startswith("u") else -8, 12)
        boundaries = d.constant(sorted(d.rng.sample(choices, d.rng.randint(1, 9))), x.dtype)
    return call(x, boundaries, out_int32=maybe(d, True), right=maybe(d, True))


def running_chances(chances: Array, rows: Array) -> Array:
    """Return the cumulative distribution that each sample is drawn from."""
    return chances.astype("float64").cumsum(1)[clip_indices(rows[:, 0], len(chances))]


def multinomial_from_uniform(
    chances: Array, uniform: Array, rows: Array, *, dtype: IndexDtype = "int64"
) -> Array:
    """Return for each uniform sample the first index at which its row's running sum passes it."""
    require(chances.ndim == 2 and chances.size, "the probabilities must be a matrix")
    require(uniform.shape == rows.shape == (rows.size, 1), "the samples must be two like columns")
    return np.asarray((running_chances(chances, rows) <= uniform).sum(1, keepdims=True), dtype)


def sample_stable(chances: Array, uniform: Array, rows: Array, **attrs: Any) -> Any:
    """Return where the row is a distribution, and rounding cannot move a sample to a neighbour."""
    sums, error = running_chances(chances, rows), 2 * chances.shape[1] * np.finfo(chances.dtype).eps
    is_distribution = (chances >= 0).all() & (np.abs(sums[:, -1:] - 1) <= error)
    is_clear = (np.abs(sums - uniform) > error).all(1, keepdims=True)
    return is_distribution & is_clear & (uniform > 0) & (uniform < 1)


def draw_multinomial(d: Draft) -> Call:
    if coin_flip(d):
        chances = in_relay_terms(d).apply("nn.softmax", nonempty_tensor(d, CHANCES, [2]), axis=-1)
    else:
        noise, (batch, choices) = np.random.default_rng(d.rng.getrandbits(32)), d.shape(2)
        chances = d.constant(noise.dirichlet(np.ones(choices), batch), d.dtype(CHANCES))
    column = (d.rng.randint(1, 6), 1)
    uniform = d.tensor_of_type(chances.dtype, column, (0.03125, 0.96875))
    return call(
        chances, uniform, draw_indices(d, chances.shape[0], column), dtype=maybe(d, "int32")
    )


OPERATORS = [
    ordering("sort", sort, draw=draw_sort, takes_dynamic=Dynamic.ALL),
    ordering(
        "argsort", argsort, stable=untied, draw=lambda d: draw_sort(d, dtype=maybe(d, "int64"))
    ),
    ordering("topk", topk, stable=top_untied, draw=draw_topk),
    ordering("median", median, stable=median_stable, draw=draw_median),
    ordering(
        "bucketize",
        bucketize,
        dtypes=NUMBERS,
        argument_dtypes=(SAME, SAME),
        stable=lambda x, boundaries, **attrs: (boundaries[:-1] < boundaries[1:]).all(),
        draw=draw_bucketize,
    ),
    ordering(
        "multinomial_from_uniform",
        multinomial_from_uniform,
        dtypes=CHANCES,
        argument_dtypes=(SAME, SAME, INDICES),
        defined=lambda chances, uniform, rows, **attrs: in_range(rows, len(chances)),
        stable=sample_stable,
        draw=draw_multinomial,
        frequency=0.2,
    ),
]
