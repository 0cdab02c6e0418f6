"""Checks of the attributes that name a tensor's axes."""

from relayfuzz.program.tensors import Shape, require


def checked_axis(axis: int, rank: int) -> int:
    """Return the axis counted from the front, or raise if it is out of range."""
    require(-rank <= axis < rank, f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def checked_axes(axes: Shape, rank: int) -> Shape:
    checked = tuple(checked_axis(axis, rank) for axis in axes)
    require(len(set(checked)) == len(checked), f"{list(axes)} repeats an axis")
    return checked
