"""Lets an operator draw its own attributes for an argument that a motif has chosen."""

from collections.abc import Sequence
from typing import Any, cast

from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import RANKS, Bounds, Draft, Rejected, Tensor
from relayfuzz.program.tensors import Dtypes


class Offer:
    """An offer is a draft that answers the first request for a tensor with `x`."""

    def __init__(self, d: Draft, x: Tensor) -> None:
        self.d = d
        self.x: Tensor | None = x

    def __getattr__(self, name: str) -> Any:
        return getattr(self.d, name)

    def tensor(
        self, dtypes: Dtypes, ranks: Sequence[int] = RANKS, within: Bounds | None = None
    ) -> Tensor:
        x, self.x = self.x, None
        if x and (x.dtype not in dtypes or x.rank not in ranks):
            raise Rejected
        return x or self.d.tensor(dtypes, ranks, within)


def follow(d: Draft, x: Tensor, op: str, source: str = "relay") -> Tensor:
    """Apply the operator to `x`, with whatever else its own draw picks."""
    drawn = operators_of(source)[op].draw(cast(Draft, Offer(d, x)))
    return d.apply(op, *drawn.args, **drawn.attrs)
