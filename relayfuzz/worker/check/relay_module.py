"""Saves, loads and inspects a user's Relay module."""

from __future__ import annotations

import inspect
import json
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check.messages import Refusal, Tensors
from relayfuzz.worker.relay.executors import compiled
from relayfuzz.worker.steps import tensors

UNOPTIMISED = {
    "opt_level": 0,
    "disabled_pass": ["tir.CommonSubexprElimTIR"],
    "config": {"tir.disable_vectorize": True},
}
"""The arguments of a PassContext that optimises as little as it can."""

kernels: dict[int, tuple[Any, Any]] = {}
"""Each module that has been compiled, with its compiled function, by its structural hash."""


def save_module(mod: Any, path: str) -> None:
    """Save a module as JSON, without the text that it was parsed from or the name of its file."""
    # A new module has no source map, which holds the text. Spans hold the name.
    bare = tvm.IRModule(dict(mod.functions.items()), mod.type_definitions, attrs=mod.attrs)
    document = json.loads(tvm.ir.save_json(bare))
    for node in document["nodes"]:
        if node["type_key"] == "SourceName":
            node.pop("repr_b64", None)
            node["repr_str"] = "model"
    Path(path).write_text(json.dumps(document))


@lru_cache(maxsize=1)
def load_module(path: str) -> Any:
    """Load a module and infer its types. Raise `Refusal` if it is ill-typed."""
    try:
        return relay.transform.InferType()(tvm.ir.load_json(Path(path).read_text()))
    except tvm.TVMError:
        raise Refusal("Relay's type checker rejects it") from None


def nodes_of(mod: Any) -> list[Any]:
    """Return the expressions of all the module's functions, in a fixed order."""
    nodes: list[Any] = []
    for name in sorted(text(var.name_hint) for var in mod.get_global_vars()):
        relay.analysis.post_order_visit(mod[name], nodes.append)
    return nodes


def run_unoptimised(mod: Any, inputs: Tensors) -> list[Any]:
    """Return the module's outputs, with each operator compiled alone and optimised least."""
    with tvm.transform.PassContext(**UNOPTIMISED):
        key = tvm.ir.structural_hash(mod)
        if key not in kernels or not tvm.ir.structural_equal(kernels[key][0], mod):
            kernels[key] = mod, compiled(mod, "debug", "llvm")
        return tensors(kernels[key][1](*(inputs[p.name_hint] for p in mod["main"].params)))


def tensor_types(kind: Any) -> list[Any]:
    """Return the fields of a type, with nested tuples flattened."""
    if isinstance(kind, relay.TupleType):
        return [tensor for field in kind.fields for tensor in tensor_types(field)]
    return [kind]


def extents(kind: Any) -> tuple[int | None, ...]:
    """Return the shape of a tensor type, with None for each dynamic extent."""
    return tuple(int(n) if isinstance(n, tvm.tir.IntImm) else None for n in kind.shape)


def attributes(call: Any) -> dict[str, Any]:
    """Return the call's attributes that differ from the defaults of its Python constructor."""
    if call.attrs is None:
        return {}
    attrs = {name: plain(getattr(call.attrs, name)) for name in field_names(call.attrs)}
    defaults = constructor_defaults(call.op)
    return {key: value for key, value in attrs.items() if value != defaults.get(key, ...)}


def field_names(attrs: Any) -> list[str]:
    # Not `attrs.keys()`: many kinds of attributes have no Python class.
    return [text(field.name) for field in tvm.ir._ffi_api.AttrsListFieldInfo(attrs)]


def constructor_defaults(op: Any) -> dict[str, Any]:
    """Return the defaults of the operator's Python constructor, if it has one by its own name."""
    with suppress(AttributeError, TypeError, ValueError):
        keywords = inspect.signature(attrgetter(text(op.name))(relay)).parameters
        return {name: keyword.default for name, keyword in keywords.items()}
    return {}


def plain(value: Any) -> Any:
    """Convert an attribute's value to plain Python, which can be sent out of the worker."""
    if isinstance(value, (tvm.ir.Array, list)):
        return tuple(map(plain, value))
    if isinstance(value, (tvm.tir.IntImm, tvm.tir.FloatImm)):
        return bool(value.value) if value.dtype == "bool" else value.value
    if value is None or type(value) in (bool, int, float):
        return value
    return text(value)


def text(value: Any) -> str:
    """Return the value as a true `str`.

    TVM's own strings pass for `str`, but hold a pointer, and must not leave the worker.
    """
    return "".join(iter(str(value)))


def limits_of(mod: Any) -> dict[str, str]:
    """Return the executors that by design do not take this module, each with the reason."""
    mod = relay.transform.InferType()(mod)
    mod = relay.transform.InferType()(relay.transform.DynamicToStatic()(mod))
    nodes: list[Any] = []
    relay.analysis.post_order_visit(mod["main"].body, nodes.append)
    limits = {}
    if any(isinstance(n, relay.Call) and relay.ty.is_dynamic(n.checked_type) for n in nodes):
        limits["graph"] = "the graph executor has no dynamic shapes"
    beyond_dataflow = (relay.If, relay.Match, relay.Function, relay.GlobalVar, relay.Constructor)
    if any(isinstance(node, beyond_dataflow) for node in nodes):
        limits["graph"] = "the graph executor has no control flow"
    if any(isinstance(node, relay.RefCreate) for node in nodes):
        limits = dict.fromkeys(["graph", "vm"], "only the debug executor has references")
    return {**limits, "exported": limits["graph"]} if limits else {}
