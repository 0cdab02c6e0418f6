"""Writes a body as a call of `helper.make_graph`."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import indent

from relayfuzz.frontends.onnx.model import Graph, list_lines, value_source
from relayfuzz.frontends.onnx.operators.control.bodies import (
    Body,
    Statement,
    capture_name,
    looked_up,
)
from relayfuzz.frontends.onnx.operators.control.unfolding import Unfolding
from relayfuzz.frontends.onnx.record import Site, opset_in
from relayfuzz.operators.spelling import Code, literal
from relayfuzz.program.tensors import Array, require
from relayfuzz.program.types import TensorType
from relayfuzz.render.script import Script

Typed = tuple[Array, TensorType]
"""A value's elements in the body's first run, and its type."""


def without_extents(x: Array) -> TensorType:
    return replace(TensorType.of(x), dims=(None,) * x.ndim)


def closed(body: Body) -> Body:
    """Return the body in which each output comes from a node of its own, as ONNX requires."""
    statements, outputs = list(body.statements), list(body.outputs)
    computed = {name for statement in statements for name in statement.outputs}
    for index, name in enumerate(body.outputs):
        if name not in computed or name in body.outputs[:index]:
            outputs[index] = f"out{index}"
            statements.append(Statement((outputs[index],), "Identity", (name,), ()))
    return Body(body.inputs, tuple(statements), tuple(outputs))


def graph_source(site: Site, key: str, inputs: Sequence[Typed], capture_count: int) -> Code:
    """Return the source of a site's graph attribute. The body runs once, to give its types."""
    body, opset = closed(Body.of(site.attrs[key])), opset_in(site.attrs)
    title, captures = key.removesuffix("_branch"), site.args[len(site.args) - capture_count :]
    given = [*(x for x, _ in inputs), *map(site.value_of, captures)]
    flat = Unfolding(given, capture_count, opset)
    scope = flat.enter(body, list(flat.inputs)[: len(inputs)])
    names = {name: f"{site.stem}_{title}_{name}" for name in scope}
    names |= {capture_name(i): arg for i, arg in enumerate(captures)}
    values = {names[name]: flat.values[value] for name, value in scope.items()}
    types = dict(zip(site.args, site.types, strict=True))
    types |= {names[name]: kind for name, (_, kind) in zip(body.inputs, inputs, strict=True)}
    is_static = all(kind.is_static for kind in types.values())
    graph = Graph(Script(), has_constant_nodes=False)
    for statement in body.statements:
        op, attrs = statement.resolved(opset)
        args, outputs = looked_up(statement.args, names), looked_up(statement.outputs, names)
        kinds = [types[arg] for arg in args]
        value_of = values.__getitem__
        graph.nodes += op.write(
            Site(op.name, args, kinds, attrs, outputs, graph.add_constant, str, value_of)
        )
        is_static &= not op.dynamic
        types |= {y: (TensorType.of if is_static else without_extents)(values[y]) for y in outputs}
    require(not graph.script.data, "a setting in its body is too long")
    dims = {dim for kind in site.types for dim in kind.dims}
    taken = [value_source(x, types[x], dims) for x in looked_up(body.inputs, names)]
    results = looked_up(body.outputs, names)
    yielded = [value_source(y, without_extents(values[y]), dims) for y in results]
    return nested_call(graph, title, taken, yielded)


def nested_call(graph: Graph, title: str, inputs: Sequence[str], outputs: Sequence[str]) -> Code:
    """Return the call of `helper.make_graph`, indented to stand within a node."""
    lines = [
        *list_lines("", graph.nodes),
        f"    {literal(title)},",
        *list_lines("inputs=", inputs),
        *list_lines("outputs=", outputs),
        *(list_lines("initializer=", graph.initializers) if graph.initializers else ()),
    ]
    return Code("helper.make_graph(\n" + indent("\n".join([*lines, ")"]), " " * 8))
