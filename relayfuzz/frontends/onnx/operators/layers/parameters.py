"""Draws of a layer's data, parameters and outputs."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.operators.operands import allowed
from relayfuzz.frontends.onnx.record import OMITTED_OUTPUTS, OUTPUTS
from relayfuzz.operators.draft import Bounds, Draft, Tensor, coin_flip, maybe, nonempty_tensor
from relayfuzz.program.tensors import FLOATS, Shape

T = TypeVar("T")

SMALL = (-2.0, 2.0)
INITIALIZER_SHARE = 0.8


def pick(d: Draft, *choices: T) -> T:
    return d.rng.choice(choices)


def rarely(d: Draft, *choices: Any) -> Any:
    """Return one of the choices now and then, and else None for the default."""
    return maybe(d, d.rng.choice(choices), 0.15)


def data(d: Draft, op: str, ranks: Sequence[int], within: Bounds | None = None) -> Tensor:
    """Return a first input for the operator that is not empty, and most often of floats."""
    dtypes = allowed(d, op)
    floats = tuple(dtype for dtype in dtypes if dtype in FLOATS)
    return nonempty_tensor(d, floats if floats and coin_flip(d, 0.6) else dtypes, ranks, within)


def image(d: Draft, op: str, within: Bounds | None = None) -> Tensor:
    """Return data with a batch, channels, and one to three spatial axes."""
    return data(d, op, [pick(d, 3, 4, 4, 4, 5)], within)


def parameter(d: Draft, dtype: str, shape: Shape, within: Bounds | None = SMALL) -> Tensor:
    """Return an initializer, or less often any other value of this type."""
    draw = d.weights if coin_flip(d, INITIALIZER_SHARE) else d.tensor_of_type
    return draw(dtype, shape, within)


def optional(
    d: Draft, dtype: str, shape: Shape, within: Bounds | None = SMALL, chance: float = 0.5
) -> Tensor | None:
    return parameter(d, dtype, shape, within) if coin_flip(d, chance) else None


def fixed(d: Draft, value: Any, dtype: str) -> Tensor:
    """Return an initializer with this value, or less often an input that always has it."""
    assert isinstance(d, OnnxBuilder)
    if coin_flip(d, INITIALIZER_SHARE):
        return d.constant(value, dtype)
    return d.fixed_input(np.asarray(value, dtype))


def broadcasting_to(d: Draft, shape: Shape) -> Shape:
    """Return a shape that broadcasts to this one, with fewer axes or with extents of 1."""
    return tuple(1 if coin_flip(d, 0.3) else n for n in shape[d.rng.randint(0, len(shape)) :])


def draw_outputs(d: Draft, most: int, first_optional: int = 1) -> dict[str, Any]:
    """Return the attributes that ask for up to so many outputs, of which one may be omitted."""
    count = d.rng.randint(1, most)
    gaps = [(position,) for position in range(first_optional, count - 1)]
    return {
        OUTPUTS: count if count > 1 else None,
        OMITTED_OUTPUTS: (gaps and rarely(d, *gaps)) or None,
    }
