"""What sets some of PyTorch's records apart: a statement's, and one that a schema gives."""

from collections.abc import Iterable

from relayfuzz.operators.record import Operator
from relayfuzz.program.tensors import Array


class Update(Operator):
    """An operator whose `spell` is a statement that changes its first argument in place.

    The node's value is that tensor afterwards. Other nodes still see it as it was before.
    """


ATEN = "torch.ops.aten."
"""The prefix of the records that are made from ATen's schemas, such as `lgamma.default`."""
TENSOR = "tensor"
"""In an attribute of such a record, it stands for the node's next argument."""


def shapes_of(args: Iterable[Array]) -> str:
    """Return the `shapes` attribute of a private operator of ATen, such as "2x3, 3"."""
    return ", ".join("x".join(map(str, x.shape)) or "scalar" for x in args)
