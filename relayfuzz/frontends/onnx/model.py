"""Writes a program as the calls of `onnx.helper` that make its model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from relayfuzz.frontends.onnx.record import (
    OPSET,
    SCOPE,
    USUAL_OPSET,
    OnnxOperator,
    Site,
    element_type_source,
    opset_in,
)
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array
from relayfuzz.program.types import Dim, Extent, TensorType
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid, plain_values
from relayfuzz.render.script import Script

Names = Mapping[str, str]


def records_in(program: Program) -> dict[str, OnnxOperator]:
    """Return the record of each node that is in the model. The others only mark an input."""
    records = {name: program.frontend.operators[node.op] for name, node in program.nodes.items()}
    return {name: op for name, op in records.items() if isinstance(op, OnnxOperator)}


def opset_of(program: Program) -> int:
    """Return the opset of a valid program's model."""
    return next((opset_in(program.nodes[name].attrs) for name in records_in(program)), USUAL_OPSET)


def require_model(program: Program) -> None:
    """Raise `Invalid` unless nodes that are each valid also fit in one model."""
    opset = opset_of(program)
    for name, op in records_in(program).items():
        node = program.nodes[name]
        if opset_in(node.attrs) != opset:
            cause = f"a model has one opset; give this node `{OPSET}: {opset}`, as the first has"
            raise Invalid(("nodes", name), cause)
        held = node.args[len(node.args) - op.held_constants(len(node.args), node.attrs) :]
        for arg in (arg for arg in held if arg not in program.constants):
            cause = f"{arg!r:.80} is a tensor attribute of {op.name}, and so must be a constant"
            raise Invalid(("nodes", name, "args"), cause)


@dataclass
class Graph:
    """The source of a graph's nodes and initializers."""

    script: Script
    has_constant_nodes: bool
    nodes: list[str] = field(default_factory=list)
    initializers: list[str] = field(default_factory=list)

    def add_constant(self, name: str, x: Array, key: str | None = None) -> None:
        """Add a constant. A bulky one goes in the script's data, under `key` if that is given."""
        array = self.script.array(key or name, x)
        if self.has_constant_nodes:
            value = f"value=numpy_helper.from_array({array})"
            self.nodes.append(f'helper.make_node("Constant", [], [{literal(name)}], {value})')
        else:
            self.initializers.append(f"numpy_helper.from_array({array}, {literal(name)})")


def write_model(
    script: Script, program: Program, names: Names, *, has_constant_nodes: bool = False
) -> None:
    """Add lines that define `model`."""
    records, types = records_in(program), types_of(program)
    names = dict(names)
    for name in (name for name in program.nodes if name not in records):
        names[name] = names[program.nodes[name].args[0]]
    graph = Graph(script, has_constant_nodes)
    for name in constants_read(program):
        graph.add_constant(names[name], program.constants[name], name)
    add_nodes(graph, program, names)
    declared = {dim for name in program.inputs for dim in types[name].dims}
    inputs, outputs = (
        [value_source(names[name], types[name], declared) for name in side]
        for side in (program.inputs, program.outputs)
    )
    domains = {"": opset_of(program)}
    for name, op in records.items():
        domains |= op.domains(program.nodes[name].attrs)
    opsets = ", ".join(f"helper.make_opsetid({literal(d)}, {n})" for d, n in domains.items())
    parts = [
        *list_lines("", graph.nodes),
        '    "model",',
        *list_lines("inputs=", inputs),
        *list_lines("outputs=", outputs),
        *(list_lines("initializer=", graph.initializers) if graph.initializers else ()),
    ]
    script.imports += SCOPE.values()
    script.lines += ["graph = helper.make_graph(", *parts, ")"]
    script.lines.append(f"model = helper.make_model(graph, opset_imports=[{opsets}])")


def constants_read(program: Program) -> list[str]:
    """Return the constants that are values of the graph, and not only attributes."""
    read, records = set(program.outputs), records_in(program)
    for name, node in program.nodes.items():
        held = records[name].held_constants(len(node.args), node.attrs) if name in records else 0
        read.update(node.args[: len(node.args) - held])
    return [name for name in program.constants if name in read]


def add_nodes(graph: Graph, program: Program, names: Names) -> None:
    """Add the program's nodes. Those that take different results of one call become one."""
    types, records = types_of(program), records_in(program)
    keys = {names[name]: name for name in (*program.leaves, *records)}
    values = cache(lambda: plain_values(program))

    def array_source(arg: str) -> str:
        return graph.script.array(keys[arg], program.constants[keys[arg]])

    def value_of(arg: str) -> Array:
        return values()[keys[arg]]

    for items in calls_in({name: program.nodes[name] for name in records}):
        first = next(iter(items.values()))
        node, op = program.nodes[first], records[first]
        outputs = [
            names[items[item]] if item in items else f"{names[first]}_unused{item}"
            for item in range(op.result_count(node.attrs))
        ]
        args, kinds = [names[arg] for arg in node.args], [types[arg] for arg in node.args]
        site = Site(
            node.op, args, kinds, node.attrs, outputs, graph.add_constant, array_source, value_of
        )
        graph.nodes.extend(op.write(site))


def calls_in(nodes: Mapping[str, Node]) -> list[dict[int, str]]:
    """Return, for each call in order, the name of the node that takes each of its results."""
    calls: list[dict[int, str]] = []
    latest: dict[str, dict[int, str]] = {}
    for name, node in nodes.items():
        key, item = repr((node.op, node.args, sorted(node.attrs.items()))), node.item or 0
        if key not in latest or item in latest[key]:
            calls.append({})
            latest[key] = calls[-1]
        latest[key][item] = name
    return calls


def value_source(name: str, kind: TensorType, declared: Collection[Dim]) -> str:
    """Return the source of the `ValueInfoProto` of an input or an output."""
    dims = [dim_param(dim, declared) if isinstance(dim, Extent) else dim for dim in kind.dims]
    parts = literal(name), element_type_source(kind.dtype), literal(dims)
    return f"helper.make_tensor_value_info({', '.join(parts)})"


def dim_param(extent: Extent, declared: Collection[Dim]) -> str:
    """Return an extent as a formula, as exporters write it, if inputs declare all its names.

    Otherwise it is a name of its own, as a converter could not compute it.
    """
    if all(Extent(((name, 1),)) in declared for name, _ in extent.factors):
        return extent.source()
    words = extent.source().replace("+", "plus").replace("-", "minus").replace("*", "times")
    return "dim_" + "_".join(words.split())


def list_lines(keyword: str, items: Sequence[str]) -> list[str]:
    """Return the lines of an argument that is a list, with one item on each."""
    if len(items) <= 1 and "\n" not in "".join(items):
        return [f"    {keyword}[{''.join(items)}],"]
    return [f"    {keyword}[", *(f"        {item}," for item in items), "    ],"]
