"""What PyTorch's documentation asks of several operators, and eager PyTorch does not."""

from typing import Any

from relayfuzz.operators.record import Rules
from relayfuzz.program.tensors import Array

PER_AXIS = ("kernel_size", "stride", "padding", "output_padding", "dilation")

ONE_DTYPE: Rules = {"its tensors have one dtype": lambda *xs, **_: len({x.dtype for x in xs}) == 1}
ONE_RANK: Rules = {"its tensors have one rank": lambda *xs, **_: len({x.ndim for x in xs}) == 1}
SOME_DIM: Rules = {"dim is not an empty list": lambda *xs, dim=None, **_: dim != ()}


def of_images(dims: int) -> Rules:
    def has_an_entry_an_axis(*args: Array, **attrs: Any) -> bool:
        return all(len(v) == dims for key in PER_AXIS if isinstance(v := attrs.get(key), tuple))

    return {
        f"the input has rank {dims + 1} or {dims + 2}": lambda x, *_, **attrs: (
            x.ndim - dims in (1, 2)
        ),
        f"a window is one number, or {dims}": has_an_entry_an_axis,
    }
