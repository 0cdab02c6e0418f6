"""Writes the functions that calls and loops stand for, in each form that Relax has."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from relayfuzz.backends.relax.signatures import (
    Params,
    declare_extents,
    declare_params,
    generic,
    names_in,
    type_source,
    undefined_names,
    with_names,
)
from relayfuzz.backends.relax.spelling import Scope, spell_node
from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Body, Construct, Control
from relayfuzz.operators.record import Reach
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.frontend import DEFAULT_SOURCE
from relayfuzz.program.graph import Node
from relayfuzz.render.tidying import indented

if TYPE_CHECKING:
    from relayfuzz.backends.relax.module import Writer

Names = Mapping[str, str]

LOCAL_FORMS = ("local", "closure", "argument")


def form_of(node: Node) -> str:
    return str(node.attrs.get("form", "local"))


def is_local(op: Construct | None, node: Node) -> bool:
    """Return whether the node calls a function that is defined inside another."""
    return bool(op and op.control is Control.FUNCTION and form_of(node) in LOCAL_FORMS)


def write_call(writer: Writer, name: str, names: Names, scope: Scope) -> list[str]:
    """Return the lines that a call needs first, and then its expression."""
    form = form_of(writer.program.nodes[name])
    write = write_local_call if form in LOCAL_FORMS else write_global_call
    return write(writer, name, form, names, scope)


def write_global_call(
    writer: Writer, name: str, form: str, names: Names, outer: Scope
) -> list[str]:
    """Add the body as a global function, which takes what it would capture, and return its call."""
    (body,), out = writer.structure.bodies[name], names[name]
    scope = Scope(prefix=f"{out}__")
    variables = {arg: f"{out}_p{i}" for i, arg in enumerate(body.params + body.captured)}
    if form == "generic":
        require_elementwise(writer, body)
    typed = generic if form == "generic" else with_names
    params = {variable: typed(variable, writer.types[arg]) for arg, variable in variables.items()}
    lines = declare_extents(names_in(params.values()), scope)
    header, given, unpacking = list(params), [names[arg] for arg in variables], []
    if form == "packed":
        fields = ", ".join(type_source(kind, scope) for kind in params.values())
        lines.append(f'{out}_all = relax.Var("fields", R.Tuple({fields}))')
        unpacking = [f"{p} = bb.emit({out}_all[{index}])" for index, p in enumerate(params)]
        header, given = [f"{out}_all"], [f"relax.Tuple([{', '.join(given)}])"]
    else:
        lines += declare_params(params, scope)
    if missing := undefined_names(params):  # A shape value defines them.
        lines.append(f'{out}_sizes = relax.Var("sizes", {shape_of("R.Shape", missing, scope)})')
        header.append(f"{out}_sizes")
        given.append(shape_of("relax.ShapeExpr", missing, outer))
    inside = {**names, **variables}
    result = inside[body.result]
    if form == "tuple":
        result = f"relax.Tuple([{', '.join([*params, result])}])"
    emitted = writer.write_body(body.nodes, result, inside, scope, f"{out}_result")
    privacy = "" if form == "global" else ", private=True"
    writer.definitions += [
        *lines,
        f'with bb.function("{out}_f", [{", ".join(header)}]{privacy}):',
        *indented([*unpacking, *emitted, f"{out}_f = bb.emit_func_output({out}_result)"]),
    ]
    writer.tuples = {}
    return [f"{out}_f({', '.join(given)})" + f"[{len(params)}]" * (form == "tuple")]


def shape_of(constructor: str, extents: Sequence[str], scope: Scope) -> str:
    """Return the source of a shape, or of its type, that has these named extents."""
    return f"{constructor}([{', '.join(scope.prefix + name for name in extents)}])"


def require_elementwise(writer: Writer, body: Body) -> None:
    """Raise `Inexpressible` unless the body is valid whatever the extents of its parameters."""
    table, types = writer.program.frontend.operators, writer.types
    outer = {arg for node in body.nodes.values() for arg in node.args} - body.nodes.keys()
    tensors = {arg for arg in outer if types[arg].ndim}
    is_elementwise = all(
        table[node.op].reach is Reach.ELEMENT and inner not in writer.structure.constructs
        for inner, node in body.nodes.items()
    )
    if not is_elementwise or len(tensors) > 1 or not tensors.isdisjoint(writer.program.constants):
        raise Inexpressible("a generic function must be elementwise, in one tensor and scalars")


def write_local_call(writer: Writer, name: str, form: str, names: Names, outer: Scope) -> list[str]:
    """Return the lines that bind the body as a local function, and then its call.

    The function shares the named extents of the one around it.
    """
    (body,), out, bb = writer.structure.bodies[name], names[name], outer.builder
    scope, returned = replace(outer, builder=f"{out}_bb"), writer.types[name]
    variables = {arg: f"{out}_p{i}" for i, arg in enumerate(body.params)}
    params = {variable: writer.types[arg] for arg, variable in variables.items()}
    if any(None in kind.dims for kind in (*params.values(), returned)):
        raise Inexpressible("relayfuzz cannot name the type of this local function")
    kinds = {variable: type_source(kind, scope) for variable, kind in params.items()}
    inside, given = {**names, **variables}, [names[arg] for arg in variables]
    if missing := undefined_names(params):
        kinds[f"{out}_sizes"] = shape_of("R.Shape", missing, scope)
        given.append(shape_of("relax.ShapeExpr", missing, scope))
    emitted = writer.write_body(body.nodes, inside[body.result], inside, scope, f"{out}_result")
    writer.tuples = {}
    header, function = f"[{', '.join(kinds)}]", f'{scope.builder}.get()["f"]'
    own, args = "[]" if form == "closure" else header, ", ".join(given)
    result = type_source(returned, scope)
    lines = [
        *(f'{variable} = relax.Var("{variable}", {kind})' for variable, kind in kinds.items()),
        f"{scope.builder} = relax.BlockBuilder()",
        f'with {scope.builder}.function("f", {own}, private=True):',
        *indented([*emitted, f"{scope.builder}.emit_func_output({out}_result)"]),
    ]
    if form == "closure":  # One function takes the arguments, and returns another that uses them.
        function = f"relax.Function({header}, {function})"
    lines.append(f"{out}_f = {bb}.emit({function})")
    call = f"{bb}.emit({out}_f({args}))()" if form == "closure" else f"{out}_f({args})"
    if form == "argument":
        lines += [
            f'{out}_g = relax.Var("g", R.Callable([{", ".join(kinds.values())}], {result}))',
            f"{out}_apply = {bb}.emit(relax.Function([{out}_g], {out}_g({args}), {result}))",
        ]
        call = f"{out}_apply({out}_f)"
    # A function's type forgets the extents that it captures.
    return [*lines, call if returned.is_static else f"{bb}.match_cast({call}, {result})"]


def write_loop(writer: Writer, name: str, names: Names, outer: Scope) -> list[str]:
    """Add a function that recurses on a count down to 0, and return its call."""
    node, (body,), out = writer.program.nodes[name], writer.structure.bodies[name], names[name]
    kind, scope = writer.types[name], Scope(prefix=f"{out}__")
    # Each dynamic axis gets a name of its own, as Relax cannot learn n from an extent of 2*n.
    dims = tuple(dim if isinstance(dim, int) else None for dim in kind.dims)
    kind = with_names("d", replace(kind, dims=dims))
    x, y, count = (f"{out}_{word}" for word in ("x", "y", "count"))
    params: Params = {x: kind, y: kind, count: writer.types[node.args[2]]}
    sources = dict(zip(body.params, (x, y), strict=True))
    for step, inner in body.nodes.items():
        op, args = operators_of(DEFAULT_SOURCE)[inner.op], [sources[arg] for arg in inner.args]
        sources[step] = spell_node(op, inner, args, [kind] * len(args), kind, scope)
    header, returned = f"[{', '.join(params)}]", type_source(kind, scope)
    zero, one = (f'relax.const({number}, "int32")' for number in (0, 1))
    writer.definitions += [
        *declare_extents(names_in([kind]), scope),
        *declare_params(params, scope),
        f'{out}_f = bb.add_func(relax.Function.create_empty({header}, {returned}), "{out}_f")',
        f"{out}_again = {out}_f({sources[body.result]}, {y}, relax.op.subtract({count}, {one}))",
        f"{out}_body = relax.If(relax.op.greater({count}, {zero}), {out}_again, {x})",
        f"bb.update_func({out}_f, bb.normalize(relax.Function({header}, {out}_body, {returned})))",
    ]
    return [f"{out}_f({', '.join(names[arg] for arg in node.args)})"]
