"""Cheaper stand-ins for the functions in TVM's Python that cost most."""

from __future__ import annotations

import copy
import functools
import sys
from typing import Any

import tvm
from tvm.relay.backend import te_compiler
from tvm.relay.prelude import Prelude

libinfo = functools.cache(tvm.support.libinfo)
"""TVM asks for it at every extent of every result, with hundreds of calls into C++."""


@functools.cache
def parsed_prelude() -> Any:
    return Prelude()


def prelude_in(mod: Any) -> Any:
    """As `Prelude(mod)`, which the PyTorch converter would parse and build for each graph."""
    prelude = copy.copy(parsed_prelude())
    mod.update(prelude.mod)
    prelude.mod = mod
    return prelude


def stand_ins() -> dict[tuple[Any, str], Any]:
    """By the module or class that holds the original, and its name there."""
    found: dict[tuple[Any, str], Any] = {(te_compiler, "libinfo"): libinfo}
    if converter := sys.modules.get("tvm.relay.frontend.pytorch"):
        found[converter, "Prelude"] = prelude_in
    return {place: stand_in for place, stand_in in found.items() if hasattr(*place)}
