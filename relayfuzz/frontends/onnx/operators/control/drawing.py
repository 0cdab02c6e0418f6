"""Draws `If`, `Loop` and `Scan`, with bodies of random operators."""

from collections.abc import Sequence

import numpy as np

from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.operators.control.bodies import Body, Statement, capture_name
from relayfuzz.frontends.onnx.operators.operands import call_with, opset_of
from relayfuzz.frontends.onnx.operators.sketches import add_input, data_of, start_sketch
from relayfuzz.frontends.onnx.operators.tensors.places import any_axis
from relayfuzz.frontends.onnx.record import OPSET, OnnxOperator
from relayfuzz.generate.programs import grow
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Tensor,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.program.tensors import BOOL, NUMPY_DTYPES, Array

LEFT_OUT = frozenset({"Constant", "ConstantOfShape", "Compress", "NonZero", "Unique"})
"""A body can hold no tensor attribute, and its shapes must not change from round to round."""
USUAL_DTYPES = ("float32", "int32", "int64")
MOST_ROUNDS = 4


class BodyDraft:
    """A body under construction. `captures` gathers the outer values that it reads."""

    def __init__(self, d: Draft, captures: list[Tensor]) -> None:
        self.outer, self.captures = d, captures
        self.sketch = start_sketch(d, LEFT_OUT)
        self.known: dict[str, Tensor] = {}
        """The outer value that each of some inputs of the sketch stands for."""

    def read(self, x: Tensor) -> Tensor:
        """Return an outer value as the body sees it."""
        inner = add_input(self.sketch, f"outer_{x.name}", data_of(self.outer, x))
        self.known[inner.name] = x
        return inner

    def grow_from(self, sources: Sequence[Tensor]) -> Tensor:
        """Add a few random operators, and return the last value that depends on the sources."""
        sketch, reached = self.sketch, {x.name for x in sources}
        grow(sketch, len(sketch.nodes) + sketch.rng.choice([1, 1, 2, 3]))
        last = sources[0]
        for name, node in sketch.nodes.items():
            if not reached.isdisjoint(node.args) and sketch.handle(name).size:
                reached.add(name)
                last = sketch.handle(name)
        return last

    def fitted(self, y: Tensor, like: Tensor) -> Tensor:
        """Return a value that is made of `y`, and has the dtype and shape of `like`."""
        d = self.sketch
        if y.dtype != like.dtype:
            y = d.apply("Cast", y, to=like.dtype)
        if y.shape != like.shape and y.size == like.size:
            y = d.apply("Reshape", y, shape=like.shape)
        elif y.shape != like.shape:
            places = np.arange(like.size).reshape(like.shape) % y.size
            y = d.apply("Gather", d.apply("Reshape", y, shape=(-1,)), d.constant(places, "int64"))
        return y

    def next_state(self, y: Tensor, state: Tensor) -> Tensor:
        y = self.fitted(y, state)
        if y != state and coin_flip(self.sketch):
            return y
        other = y if y != state else self.sketch.tensor_of_type(y.dtype, y.shape)
        return self.sketch.apply("Xor" if y.dtype in BOOL else "Add", state, other)

    def finished(self, inputs: Sequence[str], outputs: Sequence[Tensor]) -> Body:
        """Return the body. What else the sketch takes as given is added to the outer program."""
        sketch = self.sketch
        statements = tuple(statement_of(sketch, name) for name in sketch.nodes)
        body = Body(tuple(inputs), statements, tuple(y.name for y in outputs)).pruned()
        free = [n for n in dict.fromkeys(body.names_read) if n not in (*inputs, *sketch.nodes)]
        return body.rerouted({name: self.capture(name) for name in free})

    def capture(self, name: str) -> str:
        """Return the name by which the body reads a leaf of the sketch from the outer program."""
        d, sketch = self.outer, self.sketch
        assert isinstance(d, OnnxBuilder)
        x, data = sketch.handle(name), sketch.values[name].native
        if name in self.known:
            x = self.known[name]
        elif name not in sketch.input_bounds or coin_flip(d, 0.6):
            x = d.constant(data, x.dtype)
        elif sketch.is_fixed(name):
            x = d.fixed_input(data)
        else:
            x = d.new_input(x.dtype, x.shape, sketch.input_bounds[name])
        if x not in self.captures:
            self.captures.append(x)
        return capture_name(self.captures.index(x))


def statement_of(sketch: OnnxBuilder, name: str) -> Statement:
    node = sketch.nodes[name]
    op = sketch.config.frontend.operators[node.op]
    assert isinstance(op, OnnxOperator)
    items = range(op.result_count(node.attrs))
    outputs = tuple(name if item == (node.item or 0) else f"{name}_{item}" for item in items)
    attrs = tuple(pair for pair in node.attrs.items() if pair[0] != OPSET)
    return Statement(outputs, node.op, node.args, attrs)


def draw_state(d: Draft, ranks: Sequence[int] = range(4)) -> Tensor:
    return nonempty_tensor(d, USUAL_DTYPES if coin_flip(d, 0.7) else NUMPY_DTYPES, ranks)


def draw_condition(d: Draft) -> Tensor:
    """Return a flag, a test of an extent as exporters write it, or a test of an element."""
    if coin_flip(d):
        return d.tensor_of_type("bool", d.rng.choice([(), (), (1,)]))
    x = nonempty_tensor(d, USUAL_DTYPES)
    if coin_flip(d):
        extent = d.apply("Gather", d.apply("Shape", x), indices=d.rng.choice([0, 0, (0,)]))
        return d.apply("Equal", extent, d.constant(d.rng.choice([1, x.shape[0]]), "int64"))
    first = d.apply("Gather", d.apply("Reshape", x, shape=(-1,)), indices=0)
    return d.apply("Less", first, d.constant(0, x.dtype))


def draw_if(d: Draft) -> Call:
    x, count = draw_state(d), d.rng.choice([1, 1, 1, 2])
    captures: list[Tensor] = []
    branches: list[Body] = []
    kinds: list[Tensor] = []
    for _ in range(2):
        draft = BodyDraft(d, captures)
        inner = draft.read(x)
        outputs = [inner if coin_flip(d, 0.15) else draft.grow_from([inner]) for _ in range(count)]
        for index, like in enumerate(kinds):
            y = outputs[index]
            if y.rank == like.rank and opset_of(d) >= 11 and coin_flip(d, 0.3):
                like = Tensor(like.name, like.dtype, y.shape)  # The extents may differ.
            outputs[index] = draft.fitted(y, like)
        kinds = outputs
        branches.append(draft.finished((), outputs))
    then_branch, else_branch = d.rng.sample(branches, 2)
    return call(draw_condition(d), *captures, then_branch=then_branch, else_branch=else_branch)


def start_body(
    d: Draft, state: Sequence[Tensor], slices: Sequence[Array] = ()
) -> tuple[BodyDraft, list[Tensor]]:
    """Return the draft of a loop's body, and its inputs: the state, and then the slices."""
    inputs = {f"carried{i}": data_of(d, x) for i, x in enumerate(state)}
    inputs |= {f"item{i}": x for i, x in enumerate(slices)}
    draft = BodyDraft(d, [])
    return draft, [add_input(draft.sketch, name, x) for name, x in inputs.items()]


def draw_loop(d: Draft) -> Call:
    state = [draw_state(d) for _ in range(d.rng.choice([1, 1, 2]))]
    draft, inputs = start_body(d, state)
    inner, y = draft.sketch, draft.grow_from(inputs)
    index, going = add_input(inner, "i", np.array(1)), add_input(inner, "go", np.array(True))
    if y.dtype not in BOOL and coin_flip(d, 0.4):
        y = inner.apply("Add", y, inner.apply("Cast", index, to=y.dtype))
    outputs = [draft.next_state(y, x) for x in inputs]
    outputs += d.rng.sample([y, outputs[0], inputs[0], index], d.rng.choice([0, 1, 1, 2]))
    form = d.rng.choices(["both", "count", "condition"], [8, 1, 1])[0]
    goes_on = going
    if form == "condition" or (form == "both" and coin_flip(d)):
        goes_on = inner.apply("Less", index, inner.constant(d.rng.randrange(MOST_ROUNDS), "int64"))
    body = draft.finished([x.name for x in (index, going, *inputs)], [goes_on, *outputs])
    least = int(len(outputs) > len(state))
    limit = d.tensor_of_type("int64", (), (least, MOST_ROUNDS)) if form != "condition" else None
    flag = None if form == "count" else d.constant(True, "bool")
    if flag and not least and coin_flip(d, 0.4):
        flag = d.tensor_of_type("bool", ())
    return call_with(limit, flag, *state, *draft.captures, body=body)


def draw_scan(d: Draft) -> Call:
    x = draw_state(d, range(1, 4))
    axis = any_axis(d, x.rank) if coin_flip(d) else 0
    if x.shape[axis] > MOST_ROUNDS:
        x = d.tensor_of_type(x.dtype, with_extent(x.shape, axis, d.rng.randint(1, MOST_ROUNDS)))
    scanned, axes = [x], [axis]
    if coin_flip(d, 0.3):
        scanned.append(d.tensor_of_type(x.dtype, (x.shape[axis], *d.shape(1))))
        axes.append(0)
    slices = [np.take(data_of(d, y), 0, axis) for y, axis in zip(scanned, axes, strict=True)]
    state = [d.tensor_of_type(x.dtype, slices[0].shape) for _ in range(d.rng.choice([0, 1, 1, 2]))]
    draft, inputs = start_body(d, state, [*map(np.asarray, slices)])
    y = draft.grow_from(inputs[::-1])
    outputs = [draft.next_state(y, old) for old in inputs[: len(state)]]
    given = d.rng.sample([y, *outputs, inputs[-1]], d.rng.randint(not state, 2))
    body = draft.finished([x.name for x in inputs], outputs + given)
    output_axes = tuple(any_axis(d, y.rank + 1) for y in given)
    return call(
        *state,
        *scanned,
        *draft.captures,
        body=body,
        num_scan_inputs=len(scanned),
        scan_input_axes=tuple(axes) if any(axes) else None,
        scan_input_directions=maybe(d, tuple(d.rng.choices([0, 1], k=len(axes))), 0.4),
        scan_output_axes=maybe(d, output_axes or None, 0.4),
        scan_output_directions=maybe(d, tuple(d.rng.choices([0, 1], k=len(given))) or None, 0.4),
    )
