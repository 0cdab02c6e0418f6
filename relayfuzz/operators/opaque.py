"""The record of a model's layer that relayfuzz cannot compute, and was told the result of."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NoReturn

import numpy as np

from relayfuzz.operators.draft import never_drawn
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.tensors import Array

OPAQUE = "opaque."
"""The prefix of such a node's operator. The rest is the operator's name in the model."""


def meaning(result: Array, *args: Array) -> Array:
    """Return the given result. The layer's arguments only pass on whether they can be judged."""
    return result


def largest(result: Array, *args: Array) -> Any:
    """Return the size of the largest element. Any other may have been summed from such terms."""
    return np.abs(result[np.isfinite(result)]).max(initial=0)


def terms(args: Sequence[Array], result: Array) -> int:
    return 2**12 if result.itemsize > 2 else 2**6


@cache
def opaque_record(name: str) -> Operator | None:
    """Return the record with this name, if it is that of an opaque node."""

    def spell(*_: object) -> NoReturn:
        raise Inexpressible(f"{name} stands for a layer that only its model's own file holds")

    if not name.startswith(OPAQUE):
        return None
    return Operator(
        name=name,
        meaning=meaning,
        draw=never_drawn,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        argument_dtypes=None,
        magnitude=largest,
        terms=terms,
        spell=spell,
        takes_dynamic=Dynamic.ALL,
    )
