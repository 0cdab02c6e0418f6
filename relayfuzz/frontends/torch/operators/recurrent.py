"""Whole recurrent layers: the functions that `torch.nn.LSTM` and its like call.

The tensors are the input, the initial states, and then each layer's and direction's parameters.
"""

from collections.abc import Sequence
from typing import Any

from relayfuzz.frontends.torch.operators.eager import MANY, eager
from relayfuzz.frontends.torch.operators.operands import REALS, operand, rarely
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import spell_call
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, Shape, is_float, require, require_size

DEFAULTS: Attrs = {
    "has_biases": True,
    "num_layers": 1,
    "dropout": 0.0,
    "train": False,
    "bidirectional": False,
    "batch_first": False,
}


def recurrent(name: str, gates: int, states: int = 1) -> Operator:
    def shapes(x: Shape, hidden: int, attrs: Attrs) -> list[Shape]:
        """Return the shape of every tensor after the input."""
        attrs = {**DEFAULTS, **attrs}
        directions, rows = 2 if attrs["bidirectional"] else 1, gates * hidden
        batch = x[0 if attrs["batch_first"] else 1]
        found: list[Shape] = [(attrs["num_layers"] * directions, batch, hidden)] * states
        for layer in range(attrs["num_layers"]):
            matrices = [(rows, directions * hidden if layer else x[2]), (rows, hidden)]
            found += [*matrices, *[(rows,)] * (2 if attrs["has_biases"] else 0)] * directions
        return found

    def draw(d: Draft) -> Call:
        x = operand(d, REALS, [3])
        attrs = call(
            has_biases=rarely(d, False),
            num_layers=rarely(d, 2),
            bidirectional=rarely(d, True),
            # The converter unrolls the steps, so take the shorter axis for them.
            batch_first=True if x.shape[0] > 4 else maybe(d, True, 0.3 * (x.shape[1] <= 4)),
        ).attrs
        needed = shapes(x.shape, d.rng.randint(1, 4), attrs)
        initial = [
            (d.tensor_of_type if coin_flip(d) else d.weights)(x.dtype, s) for s in needed[:states]
        ]
        parameters = [d.weights(x.dtype, shape, (-1, 1)) for shape in needed[states:]]
        return call(x, *initial, *parameters, **attrs)

    def check(x: Array, *rest: Array, **attrs: Any) -> None:
        """Check every shape, as these functions trust their caller and read past a small tensor."""
        require(x.ndim == 3 and rest and rest[0].ndim == 3, "input and state must have rank 3")
        require(all(a.dtype == x.dtype for a in rest), "the dtypes must be equal")
        require(x.size and rest[0].size, "input and state must not be empty")
        needed = shapes(x.shape, hidden := rest[0].shape[2], attrs)
        require([a.shape for a in rest] == needed, f"the input needs these after it: {needed[:12]}")
        require_size([*x.shape[:2], 2 * gates * hidden])

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        state = args[1] if states == 1 else f"[{args[1]}, {args[2]}]"
        parameters = f"[{', '.join(args[1 + states :])}]"
        return spell_call(name, [args[0], state, parameters], {**DEFAULTS, **attrs})

    return eager(
        name,
        "has_biases num_layers bidirectional batch_first",
        draw,
        Accuracy.APPROXIMATE,
        Reach.WHOLE,
        tensors=MANY,
        spell=spell,
        check=check,
        documented={"it takes floats": lambda x, *_, **attrs: is_float(x)},
        family="rnn" if gates == 1 else "",
        frequency=0.3,
    )


OPERATORS = [
    recurrent("torch.rnn_tanh", gates=1),
    recurrent("torch.rnn_relu", gates=1),
    recurrent("torch.gru", gates=3),
    recurrent("torch.lstm", gates=4, states=2),
]
