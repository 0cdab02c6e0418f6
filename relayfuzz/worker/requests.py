"""What relayfuzz may ask of a worker."""

from __future__ import annotations

import ast
import inspect
import sys
from contextlib import suppress

import tvm
from tvm import relay

from relayfuzz.worker import gpu, overheads
from relayfuzz.worker.check.requests import check
from relayfuzz.worker.description import described
from relayfuzz.worker.gpu import probe
from relayfuzz.worker.protocol import Build
from relayfuzz.worker.running import run
from relayfuzz.worker.scripts import complaint_of

__all__ = ["check", "complaint_of", "describe", "probe", "run", "set_up", "warm_up"]


def warm_up() -> None:
    """Pay for TVM's lazy imports once, and not in every child."""
    require_fitting_python()
    overheads.stand_ins()
    x = relay.var("x", shape=[1])
    with suppress(Exception):  # If even this fails, the first job will report it.
        relay.build(tvm.IRModule.from_expr(relay.copy(x)), target="llvm")
    with suppress(Exception):  # The first error reads libtvm's symbols, for its backtrace.
        tvm.ir.Op.get("no such operator")
    if "torch" in sys.modules:
        with suppress(Exception):
            overheads.parsed_prelude()


def require_fitting_python() -> None:
    """Exit if TVM's shape functions need `ast.Str`, or every dynamic shape would seem to crash."""
    if not hasattr(ast, "Str") and "ast.Str" in inspect.getsource(tvm.te.hybrid.utils):
        sys.exit("this TVM needs ast.Str, which Python 3.14 removed; use Python 3.13 or older")


def describe() -> Build:
    return described([tvm._ffi.base._LIB._name], {})


def set_up(target: str) -> str:
    """Build a target's plug-in. The answer says why that failed, or is empty."""
    try:
        gpu.build(target)
    except gpu.Unavailable as error:
        return str(error)
    return ""
