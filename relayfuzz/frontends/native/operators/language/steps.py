"""The body of a loop or a fold: a short chain of operators, which TVM fuses inside the recursion.

Each takes the value so far. A binary one takes the round's operand too, as its second argument.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, product
from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field

from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Body
from relayfuzz.operators.draft import Draft
from relayfuzz.program.graph import Attrs, Node
from relayfuzz.program.tensors import Array, bit_width, extremes, is_float, require

Binary = Literal["add", "subtract", "multiply", "maximum", "minimum"]
Unary = Literal["negative", "nn.relu"]
Step = Annotated[tuple[Literal[Binary, Unary], ...], Field(min_length=1, max_length=4)]

BINARY, UNARY = get_args(Binary), get_args(Unary)
DEFAULT_STEP: Step = ("add",)

UNCANCELLING = {"subtract": "add", "minimum": "maximum", "negative": "nn.relu"}
"""On absolute values, these give no less than the operators that they stand in for."""

Move = tuple[Array, str]
"""An operand, and the operator that is applied with it."""


def moved(x: Array, move: Move) -> Array:
    y, op = move
    meaning = operators_of("relay")[op].meaning
    return np.asarray(meaning(x, y) if op in BINARY else meaning(x))


def takes(op: str, dtype: str) -> bool:
    return dtype in operators_of("relay")[op].dtypes


@dataclass(frozen=True)
class Rounds:
    """A step, applied to `first` once for each operand."""

    step: Sequence[str]
    first: Array
    operands: Sequence[Array]

    def moves(self) -> Iterable[Move]:
        return product(self.operands, self.step)

    def result(self) -> Array:
        for op in self.step:
            require(takes(op, self.first.dtype.name), f"{op} does not take {self.first.dtype}")
        return reduce(moved, self.moves(), self.first)

    def uncancelled(self) -> "Rounds":
        """In which each value is as large as it would be here, if nothing cancelled."""
        step = [UNCANCELLING.get(op, op) for op in self.step]
        first, *operands = (np.abs(x, dtype="float64") for x in (self.first, *self.operands))
        return Rounds(step, first, operands)

    def magnitude(self) -> Array:
        """A value may cancel later, as in x + y - y, yet each operator has rounded at its size."""
        return np.asarray(len(self.step) * self.uncancelled().result())

    def stays_in_range(self) -> Array:
        """A later operator may hide an overflow, which then need not show in the result."""
        fits = np.ones(self.first.shape, bool)
        x, estimate = self.first, self.first.astype("float64")
        if is_float(x):
            bounds = self.uncancelled()
            for bound in accumulate(bounds.moves(), moved, initial=bounds.first):
                fits &= bound < extremes(x.dtype.name)[1] / 2
            return fits
        for y, op in self.moves():  # An integer that has wrapped lies far from its float.
            fits &= np.abs(estimate - x) < 2.0 ** (bit_width(x) - 1)
            x, estimate = moved(x, (y, op)), moved(estimate, (y.astype("float64"), op))
        return fits


def draw_step(d: Draft, dtype: str) -> tuple[str, ...]:
    """At least one of its operators reads the operand."""
    others = [op for op in (*BINARY, *UNARY) if takes(op, dtype)]
    step = [d.rng.choice(BINARY), *d.rng.choices(others, k=d.rng.choice([0, 1, 1, 2, 3]))]
    return tuple(d.rng.sample(step, len(step)))


def step_body(name: str, attrs: Attrs) -> Body:
    """Return the body of this loop or fold. Its values' names are none that a case can have."""
    x, y = params = f"{name}\0x", f"{name}\0y"
    nodes = {}
    for index, op in enumerate(attrs.get("step", DEFAULT_STEP)):
        nodes[f"{name}\0{index}"] = Node(op, (x, y) if op in BINARY else (x,))
        x = f"{name}\0{index}"
    return Body(params, nodes, x)
