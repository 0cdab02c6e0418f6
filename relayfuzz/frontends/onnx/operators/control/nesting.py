"""What `If`, `Loop` and `Scan` have in common: how their bodies run, are written and shrink."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from relayfuzz.frontends.onnx import nodes
from relayfuzz.frontends.onnx.operators.control.bodies import Body, capture_name, captured_by
from relayfuzz.frontends.onnx.operators.control.unfolding import Unfolding
from relayfuzz.frontends.onnx.operators.control.writing import Typed, graph_source
from relayfuzz.frontends.onnx.record import OUTPUTS, Site, opset_in
from relayfuzz.frontends.onnx.schemas import schema_of
from relayfuzz.operators import operators_of
from relayfuzz.operators.nesting import Unfolded
from relayfuzz.program.graph import Attrs, Node
from relayfuzz.program.tensors import Array, require

T = TypeVar("T")

SCANNED = "num_scan_inputs"


@dataclass(frozen=True)
class Parts:
    """A node, with the arguments and bodies that it is to have."""

    node: Node
    own: tuple[str, ...]
    """The arguments that are the operator's inputs."""
    captures: tuple[str, ...]
    bodies: Mapping[str, Body]

    def joined(self) -> Node:
        """Return the node, without the statements and outer values that nothing reads."""
        bodies = {key: body.pruned() for key, body in self.bodies.items()}
        read = captured_by(bodies.values())
        routes = {capture_name(old): capture_name(new) for new, old in enumerate(read)}
        attrs = {**self.node.attrs, **{key: body.rerouted(routes) for key, body in bodies.items()}}
        return replace(self.node, args=(*self.own, *(self.captures[i] for i in read)), attrs=attrs)


@dataclass(frozen=True)
class ControlFlow:
    """An operator with graph attributes. It implements `Nesting`."""

    name: str
    keys: tuple[str, ...]
    """The names of its graph attributes."""
    run: Callable[[Unfolding, Sequence[Any], Attrs], list[str]]
    """A function that runs it on its inputs, which are None where omitted, for its results."""
    first_inputs: Callable[[Sequence[Typed], Attrs], list[Typed]] = lambda args, attrs: []
    """A function that returns a body's inputs in its first run, given the node's own arguments."""
    own_inputs: int = 0
    own_outputs: int = 0
    """How many of the body's first inputs and outputs are the operator's own, and no state."""

    def bodies(self, attrs: Attrs) -> dict[str, Body]:
        """Return the bodies by their attributes' names, or none if those are not all bodies."""
        if not all(isinstance(attrs.get(key), tuple) for key in self.keys):
            return {}
        return {key: Body.of(attrs[key]) for key in self.keys}

    def capture_count(self, arg_count: int, attrs: Attrs) -> int:
        """Return how many of so many arguments are outer values. Raises `IllTyped`."""
        count = max(captured_by(self.bodies(attrs).values()), default=-1) + 1
        require(
            count <= arg_count, "it needs an argument for each outer value that its bodies read"
        )
        return count

    def result_count(self, attrs: Attrs) -> int:
        if not (bodies := self.bodies(attrs)):
            return nodes.result_count(schema_of(self.name, opset_in(attrs)), attrs)
        require(OUTPUTS not in attrs, f"its body says how many `{OUTPUTS}` it has")
        count = len(bodies[self.keys[0]].outputs) - self.own_outputs
        require(count > 0, "it must have a result")
        return count

    def write(self, site: Site) -> list[str]:
        if not (bodies := self.bodies(site.attrs)):
            require(all(isinstance(site.attrs.get(k), str) for k in self.keys), "it lacks a graph")
            return nodes.write_node(site)
        captures = self.capture_count(len(site.args), site.attrs)
        own = site.args[: len(site.args) - captures]
        typed = list(zip(map(site.value_of, own), site.types, strict=False))
        inputs = self.first_inputs(typed, site.attrs)
        graphs = {key: graph_source(site, key, inputs, captures) for key in bodies}
        return nodes.write_node(replace(site, args=own, attrs={**site.attrs, **graphs}))

    def compute(self, *args: Array, **attrs: Any) -> tuple[Array, ...]:
        flat, results = self.follow(args, attrs)
        return tuple(flat.values[name] for name in results)

    def unfold(self, args: Sequence[Array], attrs: Attrs) -> Unfolded | None:
        return Unfolding.finished(*self.follow(args, attrs)) if self.bodies(attrs) else None

    def follow(self, args: Sequence[Array], attrs: Attrs) -> tuple[Unfolding, list[str]]:
        """Return what runs for these arguments, and the names of the results in it."""
        flat = Unfolding(args, self.capture_count(len(args), attrs), opset_in(attrs))
        schema, own = schema_of(self.name, flat.opset), len(args) - len(flat.captures)
        inputs = nodes.placed(schema, list(flat.inputs)[:own], attrs)
        for position, x in nodes.given_inputs(schema, [x.dtype.name for x in args], attrs).items():
            inputs[position] = flat.constant(x)
        return flat, self.run(flat, inputs, attrs)

    def node_count(self, attrs: Attrs) -> int:
        try:
            statements = [s for body in self.bodies(attrs).values() for s in body.statements]
            inner = [(operators_of("onnx")[s.op].nesting, dict(s.attrs)) for s in statements]
        except (TypeError, ValueError, KeyError):  # The shrinker counts before it validates.
            return 0
        return len(inner) + sum(nesting.node_count(held) for nesting, held in inner if nesting)

    def simpler(self, node: Node) -> Iterator[Node]:
        if not (bodies := self.bodies(node.attrs)):
            return
        first = len(node.args) - self.capture_count(len(node.args), node.attrs)
        parts = Parts(node, node.args[:first], node.args[first:], bodies)
        for index in range(self.result_count(node.attrs)):
            if index != node.item:
                yield self.without_result(parts, index).joined()
        if (scanned := node.attrs.get(SCANNED, 0)) > 1:
            yield from (without_scanned(parts, index).joined() for index in range(-scanned, 0))
        for key, body in bodies.items():
            for statement in body.statements:
                for arg in dict.fromkeys(statement.args):
                    bypassed = body.rerouted(dict.fromkeys(statement.outputs, arg))
                    yield replace(parts, bodies=bodies | {key: bypassed}).joined()

    def without_result(self, parts: Parts, index: int) -> Parts:
        """Return the node without one result. A state that goes keeps its first value."""
        node, own, captures = parts.node, parts.own, parts.captures
        bodies = {
            key: body._replace(outputs=without(body.outputs, self.own_outputs + index))
            for key, body in parts.bodies.items()
        }
        inputs = bodies[self.keys[0]].inputs
        states = len(inputs) - self.own_inputs - node.attrs.get(SCANNED, 0)
        attrs = dict(node.attrs)
        if index < states:
            place = self.own_inputs + index
            body = bodies["body"].rerouted({inputs[place]: capture_name(len(captures))})
            bodies["body"] = body._replace(inputs=without(inputs, place))
            arg = len(own) - len(inputs) + place
            own, captures = without(own, arg), (*captures, own[arg])
        else:
            for key in (key for key in node.attrs if key.startswith("scan_output")):
                attrs[key] = without(attrs[key], index - states)
        item = (node.item or 0) - (index < (node.item or 0))
        attrs = {key: value for key, value in attrs.items() if value != ()}
        return Parts(replace(node, attrs=attrs, item=item), own, captures, bodies)


def without_scanned(parts: Parts, index: int) -> Parts:
    """Return a `Scan` without one of its scanned inputs, counted from the end."""
    attrs, body = dict(parts.node.attrs), parts.bodies["body"]
    attrs |= {key: without(attrs[key], index) for key in attrs if key.startswith("scan_input")}
    node = replace(parts.node, attrs=attrs | {SCANNED: attrs[SCANNED] - 1})
    bodies = {"body": body._replace(inputs=without(body.inputs, index))}
    return Parts(node, without(parts.own, index), parts.captures, bodies)


def without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index:][1:]
