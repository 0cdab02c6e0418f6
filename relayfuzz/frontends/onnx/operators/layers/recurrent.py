"""Recurrent layers: RNN, GRU and LSTM."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field
from scipy.special import expit

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    data,
    draw_outputs,
    fixed,
    optional,
    parameter,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import call_with, option
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.operators.draft import Call, Draft, Rejected, coin_flip
from relayfuzz.operators.record import Accuracy
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, require

Activation = Callable[[Array], Array]
States = tuple[Array, ...]

ACTIVATIONS: dict[str, tuple[Callable[..., Any], tuple[float, ...]]] = {
    "Relu": (lambda x: np.maximum(x, 0), ()),
    "Tanh": (np.tanh, ()),
    "Sigmoid": (expit, ()),
    "Softsign": (lambda x: x / (1 + np.abs(x)), ()),
    "Softplus": (lambda x: np.logaddexp(x, 0), ()),
    "LeakyRelu": (lambda alpha, x: np.where(x < 0, alpha * x, x), (0.01,)),
    "Elu": (lambda alpha, x: np.where(x < 0, alpha * np.expm1(x), x), (1.0,)),
    "ThresholdedRelu": (lambda alpha, x: np.where(x < alpha, 0, x), (1.0,)),
    "HardSigmoid": (lambda alpha, beta, x: np.clip(alpha * x + beta, 0, 1), (0.2, 0.5)),
    "Affine": (lambda alpha, beta, x: alpha * x + beta, (1.0, 0.0)),
    "ScaledTanh": (lambda alpha, beta, x: alpha * np.tanh(beta * x), (1.0, 1.0)),
}
"""Each function, which takes its alpha and beta first, and the defaults of those that it has."""
Name: Any = Literal[tuple(ACTIVATIONS)]
Names = Annotated[tuple[Name, ...], Field(min_length=1)]
JUMPS = "ThresholdedRelu"
SETTINGS = ("activation_alpha", "activation_beta")
DIRECTIONS = {"forward": [1], "reverse": [-1], "bidirectional": [1, -1]}
MOST_STEPS = 4
"""The longest sequence to draw, as converters unroll the steps."""
WEIGHTS = (-1.0, 1.0)


@dataclass(frozen=True, eq=False)
class Cell:
    """The parameters of one direction. A step takes its input times W, plus W's bias."""

    recurrence: Array
    bias: Array
    peepholes: Array
    activations: Sequence[Activation]
    attrs: Attrs

    def activate(self, number: int, x: Array) -> Array:
        limit = self.attrs.get("clip", np.inf)
        return self.activations[number](np.clip(x, -limit, limit))

    def recall(self, hidden: Array) -> Array:
        return np.asarray(hidden @ self.recurrence.T + self.bias)

    def rnn(self, x: Array, hidden: Array) -> States:
        return (self.activate(0, x + self.recall(hidden)),)

    def gru(self, x: Array, hidden: Array) -> States:
        recalled, cut = self.recall(hidden), 2 * hidden.shape[1]
        update, reset = np.split(self.activate(0, (x + recalled)[:, :cut]), 2, 1)
        is_linear = self.attrs.get("linear_before_reset")
        memory = reset * recalled[:, cut:] if is_linear else self.recall(reset * hidden)[:, cut:]
        return ((1 - update) * self.activate(1, x[:, cut:] + memory) + update * hidden,)

    def lstm(self, x: Array, hidden: Array, cell: Array) -> States:
        admit, emit, keep, news = np.split(x + self.recall(hidden), 4, 1)
        to_admit, to_emit, to_keep = np.split(self.peepholes, 3)
        admit = self.activate(0, admit + to_admit * cell)
        keep = 1 - admit if self.attrs["input_forget"] else self.activate(0, keep + to_keep * cell)
        cell = keep * cell + admit * self.activate(1, news)
        return self.activate(0, emit + to_emit * cell) * self.activations[2](cell), cell


def activations_of(names: Sequence[str], attrs: Attrs) -> Iterator[Activation]:
    """Yield the functions. Each takes the next alpha and beta, if it has such."""
    supplies = [iter(attrs.get(key, ())) for key in SETTINGS]
    for function, defaults in (ACTIVATIONS[name] for name in names):
        yield partial(function, *map(next, supplies, defaults))


@dataclass(frozen=True)
class Recurrence:
    """One kind of recurrent layer."""

    name: str
    step: Callable[..., States]
    gates: int
    states: int
    usual_activations: tuple[str, ...]

    def compute(
        self, x: Array, weights: Array, recurrence: Array, *rest: Any, **attrs: Any
    ) -> States:
        bias, lengths, *initial, peepholes = (*rest, *[None] * 5)[:5]
        swap = partial(np.swapaxes, axis1=0, axis2=attrs.get("layout", 0))
        x, orders, width = swap(x), DIRECTIONS[attrs["direction"]], recurrence.shape[2]
        require(
            x.size and len(weights) == len(orders), "it needs data, and weights for each direction"
        )

        def or_zeros(given: Array | None, *shape: int) -> Array:
            return np.zeros((len(orders), *shape), x.dtype) if given is None else given

        bias, peepholes = or_zeros(bias, 2 * self.gates * width), or_zeros(peepholes, 3 * width)
        starts = [
            or_zeros(s if s is None else swap(s), x.shape[1], width) for s in initial[: self.states]
        ]
        functions = list(
            activations_of(attrs.get("activations", self.usual_activations * 2), attrs)
        )
        live = steps_within(x, lengths)
        y, ends = np.zeros((len(x), len(orders), x.shape[1], width), x.dtype), []
        for i, order in enumerate(orders):
            own_bias, recurrent_bias = np.split(bias[i], 2)
            first = i * len(self.usual_activations)
            cell = Cell(recurrence[i], recurrent_bias, peepholes[i], functions[first:], attrs)
            inputs, states = x @ weights[i].T + own_bias, [start[i] for start in starts]
            for t in range(len(x))[::order]:
                pairs = zip(self.step(cell, inputs[t], *states), states, strict=True)
                states = [np.where(live[t], new, old) for new, old in pairs]
                y[t, i] = np.where(live[t], states[0], 0)
            ends.append(states)
        last = (swap(np.stack(state)) for state in zip(*ends, strict=True))
        return np.moveaxis(y, 2, 0) if attrs.get("layout") else y, *last

    def draw_activations(self, d: Draft, directions: int) -> dict[str, Any]:
        smooth = [name for name in ACTIVATIONS if name != JUMPS]
        usual = self.usual_activations * directions
        names = tuple(pick(d, name, "Relu", pick(d, *smooth), pick(d, *smooth)) for name in usual)
        attrs: dict[str, Any] = {"activations": names}
        if {"Affine", "ScaledTanh"} & set(names) or coin_flip(d, 0.7):  # Those have no defaults.
            for position, key in enumerate(SETTINGS):
                takers = [name for name in names if len(ACTIVATIONS[name][1]) > position]
                attrs[key] = tuple(pick(d, 0.25, 0.5, 0.75) for _ in takers) or None
        return attrs

    def draw(self, d: Draft) -> Call:
        x = data(d, self.name, [3], (-8, 8))
        layout = option(d, self.name, "layout", 0, 1, chance=0.3)
        steps, batch = x.shape[1::-1] if layout else x.shape[:2]
        if steps > MOST_STEPS:
            raise Rejected
        direction, width = pick(d, None, None, *DIRECTIONS), d.rng.randint(1, 4)
        count, rows = len(DIRECTIONS[direction or "forward"]), self.gates * width
        state = (batch, count, width) if layout else (count, batch, width)
        lengths = (
            [d.rng.randint(1, steps) for _ in range(batch)] if coin_flip(d) else [steps] * batch
        )
        return call_with(
            x,
            parameter(d, x.dtype, (count, rows, x.shape[2]), WEIGHTS),
            parameter(d, x.dtype, (count, rows, width), WEIGHTS),
            optional(d, x.dtype, (count, 2 * rows), WEIGHTS, 0.7),
            fixed(d, lengths, "int32") if coin_flip(d, 0.25) else None,
            *(optional(d, x.dtype, state) for _ in range(self.states)),
            optional(d, x.dtype, (count, 3 * width), WEIGHTS, 0.25 * (self.states > 1)),
            hidden_size=width,
            direction=direction,
            layout=layout,
            clip=rarely(d, 0.5, 2.0),
            linear_before_reset=option(d, self.name, "linear_before_reset", 0, 1, 1),
            input_forget=option(d, self.name, "input_forget", 0, 1, chance=0.2),
            **(self.draw_activations(d, count) if coin_flip(d, 0.25) else {}),
            **draw_outputs(d, 1 + self.states, first_optional=0),
        )

    def record(self) -> OnnxOperator:
        return layer(
            self.name,
            self.compute,
            self.draw,
            Accuracy.APPROXIMATE,
            choices={"direction": tuple(DIRECTIONS)},
            attributes={"activations": Names},
            stable=is_specified,
            terms=lambda args, result: args[1].shape[-1] + args[2].shape[-1] + 8,
            frequency=0.6,
        )


def steps_within(x: Array, lengths: Array | None) -> Array:
    """Return a mask, as (step, batch, 1), of the steps that lie within their sequences."""
    lengths = np.full(x.shape[1], len(x)) if lengths is None else lengths
    return np.asarray(np.arange(len(x))[:, None, None] < lengths[:, None])


def is_specified(x: Array, *rest: Array | None, layout: int = 0, **attrs: Any) -> tuple[Any, ...]:
    """Return each output's stable elements. Those past the end of a sequence are unspecified."""
    live = steps_within(x.swapaxes(0, 1) if layout else x, (*rest, None, None)[3])
    is_sure = JUMPS not in attrs.get("activations", ()) and live[0].all()
    steps = np.moveaxis(live[:, None], 2, 0) if layout else live[:, None]
    return steps & is_sure, is_sure, is_sure


OPERATORS = [
    Recurrence("RNN", Cell.rnn, 1, 1, ("Tanh",)).record(),
    Recurrence("GRU", Cell.gru, 3, 1, ("Sigmoid", "Tanh")).record(),
    Recurrence("LSTM", Cell.lstm, 4, 2, ("Sigmoid", "Tanh", "Tanh")).record(),
]
