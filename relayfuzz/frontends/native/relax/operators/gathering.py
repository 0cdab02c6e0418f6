"""Operators that read at the places that a tensor of indices names."""

from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators import gathering
from relayfuzz.frontends.native.operators.attributes import INDICES, Int, checked_axis
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, adapted
from relayfuzz.operators.draft import Call, Draft, Rejected, axis_of, call, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, FLOATS, Array, is_float, require


def take(
    x: Array,
    indices: Array,
    *,
    axis: Int | None = None,
    mode: Literal["fast", "nan", "wrap", "clip"] = "fast",
) -> Array:
    require(axis is not None or x.ndim == 1, "without an axis it takes a vector")
    at = checked_axis(axis or 0, x.ndim)
    if mode != "nan":
        return gathering.take(x, indices, axis=at, mode=mode)
    require(is_float(x), f"{x.dtype} has no NaN")
    with_nan = np.insert(x, x.shape[at], np.nan, at)
    return gathering.take(with_nan, np.where(indices < 0, x.shape[at], indices), axis=at)


def take_stable(x: Array, indices: Array, axis: int | None = None, mode: str = "fast") -> bool:
    """Return False if an index that NumPy counts from the end could as well give NaN."""
    return mode != "nan" or not ((indices < 0) & (indices >= -x.shape[axis or 0])).any()


def draw_take(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = maybe(d, axis_of(d, x.rank), 0.5 if x.rank == 1 else 1)
    mode = d.rng.choice([None, "wrap", "clip", "nan" if x.dtype in FLOATS else None])
    extent = x.shape[axis or 0]
    within = (-extent - 2, 2 * extent) if mode in ("wrap", "clip") else (0, extent - 1)
    indices = d.tensor_of_type(d.rng.choice(INDICES), d.shape(d.rng.randint(0, 2)), within)
    return call(x, indices, axis=axis, mode=mode)


def take_from_relay(batch_dims: int = 0, **attrs: Any) -> Attrs:
    if batch_dims:
        raise Rejected
    return {"mode": "clip", **attrs}


OPERATORS = [
    adapted(
        "take",
        from_relay=take_from_relay,
        argument_dtypes=(SAME, INDICES),
        meaning=take,
        defined=lambda *args, mode="fast", **at: gathering.take_defined(*args, mode=mode, **at),
        stable=take_stable,
        draw=draw_take,
        frequency=1.5,
        **MOVEMENT,
    ),
]
