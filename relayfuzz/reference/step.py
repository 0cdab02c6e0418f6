"""One node in the course of being evaluated."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.operators.record import Operator, Reach
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.value import Value, widened


@dataclass(frozen=True, eq=False)
class Step:
    op: Operator
    node: Node
    args: Sequence[Value]
    native: Array
    """The result of plain evaluation, in its own dtype."""
    samples: int
    noise: np.random.Generator

    def apply(self, args: Iterable[Array]) -> Array:
        """The node's result for other values of its arguments."""
        return widened(self.ask(self.op.meaning, args))

    def ask(self, rule: Callable[..., Any], args: Iterable[Array]) -> Array:
        """What one of the record's functions says of this node's result."""
        answer = rule(*map(np.asarray, args), **self.node.attrs)
        return np.asarray(answer[self.node.item or 0] if isinstance(answer, tuple) else answer)

    @cached_property
    def centre(self) -> Array:
        if not any(is_float(arg.centre) and arg.dtype != "float64" for arg in self.args):
            return widened(self.native)
        return self.apply(arg.centre for arg in self.args)

    @cached_property
    def terms(self) -> int:
        if self.op.reach is Reach.ELEMENT:
            return 1
        return max(self.op.terms([arg.centre for arg in self.args], self.native), 1)

    def jitter(self, like: Array) -> Array:
        """Random factors of either sign, from a half to one in size."""
        draws = self.noise.random(like.shape) - 0.5
        return np.asarray(draws + np.copysign(0.5, draws))
