"""Copies a Relax module into plain objects, which have the same names in every release.

A copy can be pickled, where TVM 0.27's own `save_json` dies on any Relax variable.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import tvm_ffi

KINDS = {"SizeVar": "Var", "DataflowVar": "Var", "GenericConst": "Constant"}
FIELDS = {"struct_info_": "ty", "data": "value", "name_hint": "name"}
"""The names that classes and their fields go by, where some release has another."""
IGNORED = ("span", "derive_func", "vdevice")


class Copy:
    """One node of the IR, with its fields as attributes. It is equal only to itself."""

    def __init__(self, kind: str) -> None:
        self.node_kind = kind

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"no `{name}` in this node")


def kind_of(node: Any) -> str:
    return node.node_kind if isinstance(node, Copy) else ""


def functions_of(mod: Any) -> dict[str, Copy]:
    """Return a copy of each function of a module, by its name. That of a PrimFunc is empty."""
    copies: dict[int, Copy] = {}
    return {"".join(var.name_hint): copied(f, copies) for var, f in mod.functions_items()}


def copied(node: Any, copies: dict[int, Copy]) -> Any:
    """Return a copy of any value in the IR. `copies` has those made so far, by their address."""
    if isinstance(node, str):  # TVM has subclasses, for dtypes too.
        return None if node in ("", "void") else "".join(node)
    if isinstance(node, Sequence):
        return tuple(copied(item, copies) for item in node)
    if isinstance(node, tvm_ffi.Tensor):
        return node.numpy()
    if not isinstance(node, tvm_ffi.Object):
        return node
    if (address := node.__chandle__()) not in copies:
        kind = type(node).__name__.replace("StructInfo", "Type")
        copies[address] = copy = Copy(KINDS.get(kind, kind))
        fields = {FIELDS.get(name, name): copied(x, copies) for name, x in fields_of(node)}
        vars(copy).update(fields)
    return copies[address]


def fields_of(node: Any) -> Iterator[tuple[str, Any]]:
    """Yield those of a node's fields that bear on what a module computes."""
    kind, info = type(node).__name__, type(node).__tvm_ffi_type_info__
    if kind == "DictAttrs":
        yield "names", list(node.keys())
    elif kind == "Op":
        yield "name", node.name
    elif kind != "PrimFunc":
        while info:
            for name in (field.name for field in info.fields if field.name not in IGNORED):
                yield ("name", node.name_hint) if name == "vid" else (name, getattr(node, name))
            info = info.parent_type_info
