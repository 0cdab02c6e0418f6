"""The record of an operator that computes a real value and rounds it to a step."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.quantised.scheme import BYTES, with_constants
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.relay import BINDING_WITH_LET
from relayfuzz.program.tensors import Array, extremes

Unrounded = tuple[Array, str]
"""It pairs a result, divided by its scale and plus its zero point, with the dtype to round to."""


def saturate(steps: Array, dtype: str) -> Array:
    return np.asarray(np.clip(np.nan_to_num(np.round(steps)), *extremes(dtype)).astype(dtype))


def clear_of_ties(steps: Array, dtype: str) -> Array:
    """Return where rounding has only one sound result.

    The arithmetic may be in float32 or in 32-bit fixed point, and a half may go either way.
    """
    blur = 1e-3 + 2e-6 * np.abs(steps)
    clear = saturate(steps - blur, dtype) == saturate(steps + blur, dtype)
    return np.asarray(clear & (np.abs(steps) < 2**24))


def rounding(
    name: str,
    unrounded: Callable[..., Unrounded],
    also_stable: Callable[..., Any] = lambda *args, **attrs: True,
    **more: Any,
) -> Operator:
    @wraps(unrounded)
    def meaning(*args: Array, **attrs: Any) -> Array:
        return saturate(*unrounded(*args, **attrs))

    def stable(*args: Array, **attrs: Any) -> Any:
        return clear_of_ties(*unrounded(*args, **attrs)) & also_stable(*args, **attrs)

    return Operator(
        name=name,
        meaning=meaning,
        stable=stable,
        accuracy=Accuracy.JUMP,
        least_opt_level=1,
        incompatible_passes=BINDING_WITH_LET,
        spell=with_constants(name, more.get("takes_list", False)),
        **{"dtypes": BYTES, "reach": Reach.ELEMENT, "frequency": 0.2, **more},
    )
