"""A graph attribute as nested tuples, which a case file can hold and the shrinker can edit."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from relayfuzz.frontends.onnx.record import OPSET, USUAL_OPSET, OnnxOperator
from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import IllTyped, require
from relayfuzz.reference.validate import typed_attrs

CAPTURE = "$"
"""The prefix of an outer value's number. Those values are the node's last arguments."""


class Statement(NamedTuple):
    """One node of a body. It has the opset of the node that holds the body."""

    outputs: tuple[str, ...]
    op: str
    args: tuple[str, ...]
    attrs: tuple[tuple[str, Any], ...]

    def resolved(self, opset: int) -> tuple[OnnxOperator, Attrs]:
        """Return the operator's record, and the attributes with the opset. Raises `IllTyped`."""
        op = operators_of("onnx").get(self.op)
        if not isinstance(op, OnnxOperator):
            raise IllTyped(f"a body cannot have the operator {self.op!r:.80}")
        attrs = typed_attrs(op, {key: value for key, value in self.attrs if key != OPSET})
        attrs |= {} if opset == USUAL_OPSET else {OPSET: opset}
        require(not op.held_constants(len(self.args), attrs), "a body holds no tensor attribute")
        count = op.result_count(attrs)
        require(count == len(self.outputs), f"{self.op} has {count} results in its body")
        return op, attrs


class Body(NamedTuple):
    """A graph without types. Its names are its own, apart from `$0`, `$1` and so on."""

    inputs: tuple[str, ...]
    statements: tuple[Statement, ...]
    outputs: tuple[str, ...]

    @staticmethod
    def of(value: Any) -> "Body":
        """Return the body that an attribute holds, perhaps as plain tuples."""
        inputs, statements, outputs = value
        return Body(inputs, tuple(Statement(*statement) for statement in statements), outputs)

    @property
    def names_read(self) -> list[str]:
        return [*(arg for statement in self.statements for arg in statement.args), *self.outputs]

    def rerouted(self, routes: Mapping[str, str]) -> "Body":
        """Return the body that reads other values in place of these."""

        def route(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(routes.get(name, name) for name in names)

        statements = tuple(s._replace(args=route(s.args)) for s in self.statements)
        return Body(self.inputs, statements, route(self.outputs))

    def pruned(self) -> "Body":
        """Return the body without the statements that no output depends on."""
        needed, kept = set(self.outputs), []
        for statement in reversed(self.statements):
            if not needed.isdisjoint(statement.outputs):
                needed.update(statement.args)
                kept.append(statement)
        return self._replace(statements=tuple(reversed(kept)))


def capture_name(number: int) -> str:
    return f"{CAPTURE}{number}"


def captured_by(bodies: Iterable[Body]) -> list[int]:
    """Return the numbers of the outer values that these bodies read, in ascending order."""
    names = {name for body in bodies for name in body.names_read if name.startswith(CAPTURE)}
    numbers = [name.removeprefix(CAPTURE) for name in names]
    require(all(n.isdecimal() and len(n) < 5 for n in numbers), "`$` goes before a small number")
    return sorted(map(int, numbers))


def looked_up(names: Iterable[str], scope: Mapping[str, str]) -> list[str]:
    """Return what these names of a body stand for. Raises `IllTyped` for one that is unknown."""
    try:
        return [scope[name] for name in names]
    except KeyError as error:
        raise IllTyped(f"its body has no value {error}") from None
