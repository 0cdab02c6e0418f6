"""Relay text as people paste it: with or without its header, its `def` or its constants."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import tvm
from tvm import relay

from relayfuzz.worker.check.messages import Refusal
from relayfuzz.worker.check.relay_module import (
    constructor_defaults,
    field_names,
    nodes_of,
    tensor_types,
)

HEADER = '#[version = "0.0.5"]'
CONSTANT = r"meta\[relay\.Constant\]\[(\d+)\]"
TYPED_CONSTANT = CONSTANT + r"\s*/\* ty=Tensor\[\(([\d, ]*)\), (\w+)\]"


def parsed(text: str, name: str) -> tuple[Any, list[str]]:
    """Parse Relay text. Return the module, and notes for the user on what was filled in."""
    if "#[version" not in text:
        text = f"{HEADER} {text}"  # On the first line, so that errors keep their line numbers.
    constants = [] if "#[metadata]" in text else generate_constants(text)
    try:
        table = {"relay.Constant": constants} if constants else None
        mod = (
            relay.parse(text, name, None, table)
            if is_module(text)
            else parse_expression(text, table)
        )
    except tvm.TVMError:
        raise Refusal("Relay's parser or type checker rejects it") from None
    except (AttributeError, TypeError, ValueError) as error:  # A missing or misspelt attribute.
        raise Refusal(
            str(error).strip().rpartition("Error: ")[2].partition("\n")[0][:300]
        ) from None
    if "main" not in [var.name_hint for var in mod.get_global_vars()]:
        raise Refusal("it has no @main; give that name to the function to check")
    note = (
        "The text leaves out the values of its constants, so random ones were used. "
        "To keep them, print mod.astext(show_meta_data=True)."
    )
    notes = [note] if constants else []
    mod, untyped = with_default_dtypes(mod)
    if untyped:
        notes.append(f"The text gives {', '.join(untyped)} no dtype, so Python's default was used.")
    return mod, notes


def with_default_dtypes(mod: Any) -> tuple[Any, list[str]]:
    """Return the module with a dtype for each call that has none, and the operators of those calls.

    The parser lets `dtype` be left out, as Python does, but then makes a tensor of no type.
    """

    class DtypeFiller(relay.ExprMutator):  # type: ignore[misc]
        def visit_call(self, call: Any) -> Any:
            visited = super().visit_call(call)
            if not (dtype := missing_dtype(call)):
                return visited
            fields = {name: getattr(call.attrs, name) for name in field_names(call.attrs)}
            attrs = tvm.ir.make_node(call.op.attrs_type_key, **{**fields, "dtype": dtype})
            return relay.Call(call.op, visited.args, attrs)

        def visit_function(self, function: Any) -> Any:
            body = self.visit(function.body)
            return relay.Function(function.params, body, None, function.type_params, function.attrs)

    if not (untyped := {str(node.op.name) for node in nodes_of(mod) if missing_dtype(node)}):
        return mod, []
    functions = {name: DtypeFiller().visit(function) for name, function in mod.functions.items()}
    return tvm.IRModule(functions, mod.type_definitions), sorted(untyped)


def missing_dtype(node: Any) -> str | None:
    """Return the default dtype of the node's Python constructor, if its result has none."""
    if not (isinstance(node, relay.Call) and isinstance(node.op, tvm.ir.Op)):
        return None
    if all(getattr(kind, "dtype", True) for kind in tensor_types(node.checked_type)):
        return None
    dtype = constructor_defaults(node.op).get("dtype")
    return dtype if isinstance(dtype, str) else None


def is_module(text: str) -> bool:
    return re.search(r"\bdef\s+@", text) is not None


def parse_expression(text: str, table: Any) -> Any:
    """Parse a printed expression as a module: a bare `fn`, or `free_var` lines and a body."""
    code, mark, metadata = text.partition("#[metadata]")
    code = re.sub(r"#\[version[^\]]*\]", "", code)
    free = r"free_var\s+([^;\n]*);?"
    if params := re.findall(free, code):
        code = f"def @main({', '.join(params)}) {{ {re.sub(free, '', code)}\n}}"
    else:
        code = re.sub(r"\bfn\s*\(", "def @main(", code, count=1)
        code = re.sub(r"\}\s*/\* ty=fn .*\*/", "}", code)
    return relay.parse(f"{HEADER} {code}\n{mark}{metadata}", "text", None, table)


def generate_constants(text: str) -> list[Any]:
    """Return generated constants for text that was printed without its metadata.

    Raise `Refusal` if the text does not give the type of each.
    """
    types = {int(i): (shape, dtype) for i, shape, dtype in re.findall(TYPED_CONSTANT, text)}
    used = {int(index) for index in re.findall(CONSTANT, text)}
    if used - types.keys():
        raise Refusal(
            "it uses meta[relay.Constant] and has no #[metadata] section. "
            "Print it again with mod.astext(show_meta_data=True)."
        )
    rng, constants = np.random.default_rng(0), []
    for index in range(max(used, default=-1) + 1):
        shape, dtype = types.get(index, ("", "float32"))
        # Positive, as one may be a variance, and ones where it may be an index or a divisor.
        values = rng.uniform(0.1, 1, [int(n) for n in re.findall(r"\d+", shape)])
        values = values if dtype.startswith("float") else np.ones_like(values)
        constants.append(relay.const(np.asarray(values, dtype), dtype))
    return constants
