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
"""A cached `tvm.support.libinfo`, which makes hundreds of calls into C++.

TVM asks for it at every extent of every result.
"""


@functools.cache
def parsed_prelude() -> Any:
    return Prelude()


def prelude_in(mod: Any) -> Any:
    """Do as `Prelude(mod)` does, with a prelude that is parsed only once.

    The PyTorch converter would parse and build it again for each graph.
    """
    prelude = copy.copy(parsed_prelude())
    mod.update(prelude.mod)
    prelude.mod = mod
    return prelude


def stand_ins() -> dict[tuple[Any, str], Any]:
    """Return each stand-in, keyed by the module or class of the original and its name there."""
    found: dict[tuple[Any, str], Any] = {(te_compiler, "libinfo"): libinfo}
    if converter := sys.modules.get("tvm.relay.frontend.pytorch"):
        found[converter, "Prelude"] = prelude_in
    return {place: stand_in for place, stand_in in found.items() if hasattr(*place)}
