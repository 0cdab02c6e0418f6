"""Rules that PyTorch documents for several operators, and that eager PyTorch does not enforce."""

from typing import Any

from relayfuzz.operators.record import Rules
from relayfuzz.program.tensors import Array

PER_AXIS = ("kernel_size", "stride", "padding", "output_padding", "dilation")

ONE_DTYPE: Rules = {"its tensors have one dtype": lambda *xs, **_: len({x.dtype for x in xs}) == 1}
ONE_RANK: Rules = {"its tensors have one rank": lambda *xs, **_: len({x.ndim for x in xs}) == 1}
SOME_DIM: Rules = {"dim is not an empty list": lambda *xs, dim=None, **_: dim != ()}


def image_rules(dims: int) -> Rules:
    def has_entry_per_axis(*args: Array, **attrs: Any) -> bool:
        return all(len(v) == dims for key in PER_AXIS if isinstance(v := attrs.get(key), tuple))

    return {
        f"the input has rank {dims + 1} or {dims + 2}": lambda x, *_, **attrs: (
            x.ndim - dims in (1, 2)
        ),
        f"a window is one number, or {dims}": has_entry_per_axis,
    }
