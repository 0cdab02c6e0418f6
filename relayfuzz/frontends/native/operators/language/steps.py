"""The body of a loop or a fold: a short chain of operators, which TVM fuses inside the recursion.

Each operator takes the value so far. A binary one takes the operand of that round (iteration) too,
as its second argument.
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
"""For each operator that can cancel, one that gives no less when applied to absolute values."""

Move = tuple[Array, str]
"""An operand, and the operator that is applied with it."""


def apply_move(x: Array, move: Move) -> Array:
    """Return the result of applying one move to `x`."""
    y, op = move
    meaning = operators_of("relay")[op].meaning
    return np.asarray(meaning(x, y) if op in BINARY else meaning(x))


def takes(op: str, dtype: str) -> bool:
    """Return whether the operator takes this dtype."""
    return dtype in operators_of("relay")[op].dtypes


@dataclass(frozen=True)
class Rounds:
    """The iterations of a loop or fold: `step` is applied to `first` once for each operand."""

    step: Sequence[str]
    first: Array
    operands: Sequence[Array]

    def moves(self) -> Iterable[Move]:
        """Return every operator application, in the order in which they run."""
        return product(self.operands, self.step)

    def result(self) -> Array:
        for op in self.step:
            require(takes(op, self.first.dtype.name), f"{op} does not take {self.first.dtype}")
        return reduce(apply_move, self.moves(), self.first)

    def uncancelled(self) -> "Rounds":
        """Return rounds in which each value is as large as it would be if nothing cancelled."""
        step = [UNCANCELLING.get(op, op) for op in self.step]
        first, *operands = (np.abs(x, dtype="float64") for x in (self.first, *self.operands))
        return Rounds(step, first, operands)

    def magnitude(self) -> Array:
        """Return the size of the intermediate values whose rounding reaches each element.

        A value may cancel later, as in x + y - y, yet each operator has rounded at its size.
        """
        return np.asarray(len(self.step) * self.uncancelled().result())

    def stays_in_range(self) -> Array:
        """Return a mask of the elements at which no intermediate value overflows.

        A later operator may hide an overflow, which then need not show in the result.
        """
        fits = np.ones(self.first.shape, bool)
        x, estimate = self.first, self.first.astype("float64")
        if is_float(x):
            bounds = self.uncancelled()
            for bound in accumulate(bounds.moves(), apply_move, initial=bounds.first):
                fits &= bound < extremes(x.dtype.name)[1] / 2
            return fits
        for y, op in self.moves():  # An integer that has wrapped lies far from its float.
            fits &= np.abs(estimate - x) < 2.0 ** (bit_width(x) - 1)
            x, estimate = apply_move(x, (y, op)), apply_move(estimate, (y.astype("float64"), op))
        return fits


def draw_step(d: Draft, dtype: str) -> tuple[str, ...]:
    """Return a random chain of operators, of which at least one reads the operand."""
    others = [op for op in (*BINARY, *UNARY) if takes(op, dtype)]
    step = [d.rng.choice(BINARY), *d.rng.choices(others, k=d.rng.choice([0, 1, 1, 2, 3]))]
    return tuple(d.rng.sample(step, len(step)))


def step_body(name: str, attrs: Attrs) -> Body:
    """Return the body of this loop or fold. Its values have names that no case can have."""
    x, y = params = f"{name}\0x", f"{name}\0y"
    nodes = {}
    for index, op in enumerate(attrs.get("step", DEFAULT_STEP)):
        nodes[f"{name}\0{index}"] = Node(op, (x, y) if op in BINARY else (x,))
        x = f"{name}\0{index}"
    return Body(params, nodes, x)
