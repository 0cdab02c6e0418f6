"""The one validator. A program is valid if evaluating it in its own dtypes raises no error."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from relayfuzz.errors import unknown
from relayfuzz.operators import operators_of
from relayfuzz.operators.record import SAME, Operator, Reach
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.program.graph import MAX_NODES, Attrs, Node, Program
from relayfuzz.program.tensors import (
    BFLOAT16,
    DTYPES,
    FLOATS,
    MAX_ELEMENTS,
    Array,
    IllTyped,
    require,
    require_size,
)
from relayfuzz.reference.dynamism import is_dynamic
from relayfuzz.reference.stand_in import call_rule, stand_in_for

MAX_TOTAL_ELEMENTS = 8 * MAX_ELEMENTS
SPENT = np.zeros(0)
"""Stands for a value that no later node reads."""


class Invalid(Exception):
    """A program or case file is wrong, at `place` and for the reason in `cause`."""

    def __init__(self, place: tuple[str, ...], cause: str) -> None:
        super().__init__(place, cause)
        self.place = place
        """The keys that lead to the fault in a case file."""
        self.cause = cause


def plain_values(program: Program) -> dict[str, Array]:
    """Return every value of the program, computed plainly in its own dtype. Raises `Invalid`.

    Where the types are enough, `types_of` has them already. A large program's values may take
    gigabytes, which `evaluate_plainly` spares.
    """
    return dict(evaluate_plainly(program))


def completed(program: Program) -> Program:
    """Return the program with the attributes that its arguments imply. Raises `Invalid`."""
    nodes = dict(program.nodes)

    def complete(op: Operator, name: str, args: Sequence[Array]) -> Node:
        nodes[name] = replace(nodes[name], attrs=with_implied(op, nodes[name].attrs, args))
        return nodes[name]

    deque(evaluate_plainly(program, complete), maxlen=0)
    return replace(program, nodes=nodes)


def evaluate_plainly(
    program: Program, node_for: Callable[[Operator, str, Sequence[Array]], Node] | None = None
) -> Iterator[tuple[str, Array]]:
    """Yield each value's name and the value in its own dtype, validating it. Raises `Invalid`.

    Each is freed after its last use. `node_for` returns the node to evaluate under each name, and
    so may complete its attributes.
    """
    require_node_count(len(program.nodes))
    require_frontend_dtypes(program)
    values, last = program.leaves, program.last_uses
    yield from values.items()
    total = sum(x.size for x in values.values())
    dynamic: set[str] = set()
    for name, node in program.nodes.items():
        op = operator_of(program.source, name, node)
        require_known(node.args, values, ("nodes", name, "args"))
        try:
            args = [values[arg] for arg in node.args]
            values[name] = result_of(op, node_for(op, name, args) if node_for else node, args)
            if is_dynamic(op, not dynamic.isdisjoint(node.args)):
                dynamic.add(name)
            total += values[name].size
            require_total(total)
        except IllTyped as complaint:
            given = ", ".join(f"{values[a].dtype}{list(values[a].shape)}" for a in node.args[:6])
            raise Invalid(("nodes", name), f"{node.op}({given}): {complaint}") from None
        yield name, values[name]
        values |= {n: SPENT for n in (*node.args, name) if last.get(n, name) == name}
    if not program.outputs:
        raise Invalid(("outputs",), "name at least one output")
    require_known(program.outputs, values, ("outputs",))
    program.frontend.require_program(program)


def require_node_count(count: int) -> None:
    if count > MAX_NODES:
        raise Invalid(("nodes",), f"{count} nodes are past the limit of {MAX_NODES}")


def require_frontend_dtypes(program: Program) -> None:
    """Raise `Invalid` if a tensor or an attribute has a dtype that the program's frontend lacks."""
    for dtype in (dtype for dtype in DTYPES if dtype not in program.frontend.dtypes):
        places = [
            *(("inputs", name) for name, x in program.inputs.items() if x.dtype == dtype),
            *(("constants", name) for name, x in program.constants.items() if x.dtype == dtype),
            *(("nodes", name) for name, v in program.nodes.items() if dtype in v.attrs.values()),
        ]
        if places:
            source = next(name for name in FRONTENDS if dtype in frontend_named(name).dtypes)
            cause = f"a {program.frontend.name} program cannot have {dtype}; `source: {source}` can"
            raise Invalid(places[0], cause)


def require_total(elements: int) -> None:
    """Raise `IllTyped` if a program may not have this many elements in all."""
    limit = MAX_TOTAL_ELEMENTS
    require(elements <= limit, f"the program is past the limit of {limit:,} elements in all")


def operator_of(source: str, name: str, node: Node) -> Operator:
    """Return the record of the node's operator. Raises `Invalid` if the frontend lacks it."""
    table = operators_of(source)
    if node.op not in table:
        cause = unknown(f"{source} operator", node.op, table)
        for other, frontend in zip(FRONTENDS, map(frontend_named, FRONTENDS), strict=True):
            if other != source and frontend.prefix and node.op.startswith(frontend.prefix):
                cause = (
                    f"{node.op!r} is a {frontend.name} operator; add `source: {other}` to the case"
                )
        raise Invalid(("nodes", name, "op"), cause)
    return table[node.op]


def require_known(names: Sequence[str], values: Mapping[str, Any], place: tuple[str, ...]) -> None:
    """Raise `Invalid` if one of the names is not among the values."""
    for name in names:
        if name not in values:
            raise Invalid(place, unknown("name", name, values))


def result_of(op: Operator, node: Node, args: Sequence[Array]) -> Array:
    """Return the node's value in its own dtype. Raises `IllTyped`."""
    results = results_of(op, node.attrs, args)
    if not isinstance(results, tuple):
        require(node.item is None, "it has one result, so leave out `item`")
        return results
    require(
        node.item in range(len(results)),
        f"it has {len(results)} results; choose one with `item`, from 0 to {len(results) - 1}",
    )
    return results[node.item or 0]


def results_of(op: Operator, attrs: Attrs, args: Sequence[Array]) -> Array | tuple[Array, ...]:
    """Return the operator's result, or the tuple of its results. Raises `IllTyped`."""
    require_dtypes(op, args)
    typed_attrs(op, attrs)
    try:
        if op.type_rule:
            op.type_rule(*args, **attrs)
        if op.reach is Reach.ELEMENT:
            require_size(np.broadcast_shapes(*(x.shape for x in args)))
        with np.errstate(all="ignore"):
            results = call_rule(op, op.meaning, attrs, args)
    except (ValueError, TypeError, LookupError, ArithmeticError, RuntimeError) as refusal:
        # NumPy and PyTorch refuse bad shapes and axes with all of these.
        raise IllTyped(str(refusal).strip().partition("\n")[0]) from refusal
    stand_in = stand_in_for(op, attrs, args)

    def finished(result: Any, asked: str | None = None) -> Array:
        x = checked_result(result)
        return cast_result(x, asked or (BFLOAT16 if stand_in and x.dtype == stand_in else None))

    if isinstance(results, tuple):
        return tuple(map(finished, results))
    return finished(results, attrs.get(op.dtype_attribute))


@np.errstate(all="ignore")
def cast_result(x: Array, dtype: str | None) -> Array:
    """Return the result in the float dtype that an attribute asks for, if one does.

    `Operator.meaning` leaves float64 as it is, since it also gets that in place of narrower floats.
    """
    if not dtype or dtype == x.dtype.name:
        return x
    require(dtype in FLOATS, f"{dtype} cannot hold {x.dtype}")
    return x.astype(dtype)


def checked_result(result: Any) -> Array:
    """Return the result as an array. Raises `IllTyped` if its size or dtype is not allowed."""
    x = np.asarray(result)
    require_size(x.shape)
    require(x.dtype.name in DTYPES, f"the result would be {x.dtype}, which TVM lacks")
    return x


def require_dtypes(op: Operator, args: Sequence[Array]) -> None:
    """Raise `IllTyped` unless the number and dtypes of the arguments fit `op.argument_dtypes`."""
    if op.argument_dtypes is None:
        return
    params = op.argument_dtypes * max(len(args), 1) if op.takes_list else op.argument_dtypes
    require(len(args) == len(params), f"it takes {len(params)} arguments, not {len(args)}")
    pairs = [(x.dtype.name, param) for x, param in zip(args, params, strict=True)]
    for dtype, param in pairs:
        allowed = param or op.dtypes
        if dtype not in allowed:
            offered = (name for name in allowed if name != BFLOAT16 or not op.in_relay)
            raise IllTyped(f"it takes {', '.join(offered)}, not {dtype}")
    same = {dtype for dtype, param in pairs if param == SAME}
    require(len(same) <= 1, "the dtypes differ; cast one of them")


def typed_attrs(op: Operator, attrs: Attrs) -> dict[str, Any]:
    """Return the attributes in the types that the operator declares. Raises `IllTyped`."""
    for name, keyword in op.keywords.items():
        require(name in attrs or keyword.default is not keyword.empty, f"it needs `{name}`")
    typed = {}
    for name, value in attrs.items():
        if name not in op.attribute_types:
            raise IllTyped(unknown("attribute", name, op.attribute_types))
        typed[name] = typed_value(name, value, adapter(op.attribute_types[name]))
    return typed


def with_implied(op: Operator, attrs: Attrs, args: Sequence[Array]) -> Attrs:
    """Return the attributes, with those added that were left out and follow from the arguments."""
    try:
        implied = op.implied(*args, **attrs) if op.implied else {}
    except (IllTyped, ValueError, TypeError):  # The validator has better words for it.
        return attrs
    return {**attrs, **{key: value for key, value in implied.items() if attrs.get(key) is None}}


def typed_value(name: str, value: Any, expected: TypeAdapter[Any]) -> Any:
    """Return one attribute's value in its declared type. Raises `IllTyped`."""
    try:
        return expected.validate_python(value)
    except ValidationError as error:
        try:  # People write a scalar where a list of one is meant.
            return expected.validate_python((value,))
        except ValidationError:
            raise IllTyped(f"{name}: {value!r:.80} is wrong. {error.errors()[0]['msg']}") from None


@cache
def adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
