"""Forms that run, though the documentation rules them out. What TVM makes of them is no bug."""

from collections.abc import Iterator, Mapping, Sequence

from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs, Program
from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value


def breaches(op: Operator, attrs: Attrs, args: Sequence[Array]) -> list[str]:
    """The rules that a valid node breaks."""
    return [rule for rule, holds in op.documented.items() if not holds(*args, **attrs)]


def breaches_in(program: Program, values: Mapping[str, Value]) -> Iterator[str]:
    table = operators_of(program.source)
    for name, node in program.nodes.items():
        for rule in breaches(table[node.op], node.attrs, [values[a].native for a in node.args]):
            yield f"{name} is outside what {node.op} documents: {rule}"
