"""One node in the course of being evaluated."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.operators.record import Operator, Reach
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, is_bfloat16, is_float
from relayfuzz.reference.blocks import BLOCK, LARGE, blockwise
from relayfuzz.reference.stand_in import call_rule
from relayfuzz.reference.value import Value, widened


@dataclass(frozen=True, eq=False)
class Step:
    """A node under evaluation, with its operator, its arguments and a source of random errors."""

    op: Operator
    node: Node
    args: Sequence[Value]
    native: Array
    """The result of plain evaluation, in its own dtype."""
    samples: int
    noise: np.random.Generator

    def apply(self, args: Iterable[Array]) -> Array:
        """Return the node's result for other values of its arguments, with floats as float64."""
        data = [*args][: self.op.data_arguments]
        settings = (widened(arg.native) for arg in self.args[len(data) :])
        return widened(self.ask(self.op.meaning, [*data, *settings]))

    def ask(self, rule: Callable[..., Any], args: Iterable[Array]) -> Array:
        """Call one of the operator's functions, such as `defined`, and return this node's item."""
        answer = call_rule(self.op, rule, self.node.attrs, [*map(np.asarray, args)])
        return np.asarray(answer[self.node.item or 0] if isinstance(answer, tuple) else answer)

    @cached_property
    def centre(self) -> Array:
        """The reference value: the result for unperturbed arguments, with floats as float64.

        A bfloat16 result is never rounded here: within a kernel, TVM keeps it in float32.
        """
        has_narrow = any(is_float(arg.centre) and arg.dtype != "float64" for arg in self.args)
        if not has_narrow and not is_bfloat16(self.native):
            return widened(self.native)
        return self.apply(arg.centre for arg in self.args)

    @cached_property
    def terms(self) -> int:
        """A bound on the number of values that are accumulated into one element of the result."""
        if self.op.reach is Reach.ELEMENT:
            return 1
        return max(self.op.terms([arg.centre for arg in self.args], self.native), 1)

    def jitter(self, like: Array) -> Array:
        """Return random factors shaped as `like`, of either sign and from 0.5 to 1 in size."""
        draws = self.noise.random(like.shape) - 0.5
        return np.asarray(draws + np.copysign(0.5, draws))

    def jittered(self, error: Callable[..., Array], x: Array, *more: Array) -> Array:
        """Return `error(jitter, x, *more)`, for an elementwise function and jitter shaped as `x`.

        To draw a factor costs more than to use it, so each block of a large tensor takes a random
        stretch of one pool of them.
        """
        if x.size <= LARGE:
            return np.asarray(error(self.jitter(x), x, *more))
        pool = self.jitter(np.empty(4 * BLOCK))

        def in_block(block: Array, *others: Array) -> Array:
            start = self.noise.integers(pool.size - block.size)
            return error(pool[start : start + block.size], block, *others)

        return blockwise(in_block, x, *more)
