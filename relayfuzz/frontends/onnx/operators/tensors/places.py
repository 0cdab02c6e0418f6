"""Draws axes and indices, which may count from the end only in opset 11 and later."""

from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.operators.operands import opset_of
from relayfuzz.operators.draft import Draft, Tensor, coin_flip
from relayfuzz.program.tensors import Array, Shape

INDICES = ("int32", "int64")


def counts_back(d: Draft) -> bool:
    """Return whether the program's opset allows negative axes and indices."""
    return opset_of(d) >= 11


def either_way(d: Draft, place: int, count: int) -> int:
    """Return one of `count` places, now and then counted from the end."""
    return place - count if counts_back(d) and coin_flip(d, 0.35) else place


def any_axis(d: Draft, rank: int) -> int:
    return either_way(d, d.rng.randrange(rank), rank)


def any_axes(d: Draft, rank: int, count: int | None = None) -> tuple[int, ...]:
    """Return so many distinct axes, or else at least one, in any order."""
    axes = d.rng.sample(range(rank), count or d.rng.randint(1, rank))
    return tuple(either_way(d, axis, rank) for axis in axes)


def unless_default(d: Draft, value: int, default: int) -> int | None:
    """Return an attribute's value, or mostly None if that is its default."""
    return None if value == default and coin_flip(d, 0.7) else value


def any_indices(d: Draft, dtype: str, shape: Shape, extent: int) -> Tensor:
    """Return a tensor of indices into an axis of this extent."""
    lowest = -extent if counts_back(d) and coin_flip(d) else 0
    return d.tensor_of_type(dtype, shape, (lowest, extent - 1))


def small_shape(d: Draft, rank: int) -> Shape:
    """Return a shape of at most 3 elements along each axis."""
    return tuple(d.rng.randint(1, 3) for _ in range(rank))


def setting(d: Draft, x: Array, input_share: float = 0.2) -> Tensor:
    """Return a constant with this value, or now and then an input that always has it."""
    assert isinstance(d, OnnxBuilder)
    return d.fixed_input(x) if coin_flip(d, input_share) else d.constant(x, x.dtype.name)
