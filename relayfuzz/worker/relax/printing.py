"""Prints a Relax module as TVMScript that a script can hold."""

from __future__ import annotations

import re
import runpy
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import tvm_ffi

FLOAT = r"(?<![\w.])\d+\.\d+(?:e[-+]?\d+)?"
NARROW_CONSTANT = rf'(R\.const\(-?)({FLOAT})(, "(float16|float32)"\))'


def tvmscript_of(script: str) -> str:
    """Return source that defines the script's `mod` as `Module`, with its imports first.

    It is empty if the module cannot be built, or if no printed form parses back to it.
    """
    namespace: dict[str, Any] = {}
    with suppress(Exception):
        exec(script, namespace)
        mod = namespace["mod"]
        for shows_types in (False, True):
            text = plain(mod.script(show_all_ty=shows_types))
            if "metadata[" not in text and parses_to(text, mod):
                return text
    return ""


def plain(text: str) -> str:
    """Return printed TVMScript with real imports, and each float in its shortest exact form."""
    text = re.sub(r"^# (?=from |import )", "", text, flags=re.MULTILINE)
    text = re.sub(FLOAT, lambda number: repr(float(number[0])), text)
    return re.sub(NARROW_CONSTANT, lambda m: m[1] + str(np.dtype(m[4]).type(m[2])) + m[3], text)


def parses_to(text: str, mod: Any) -> bool:
    """Return whether the text defines this very module. TVM's parser needs it in a file."""
    with tempfile.TemporaryDirectory() as folder, suppress(Exception):
        (path := Path(folder, "module.py")).write_text(text)
        return bool(tvm_ffi.structural_equal(runpy.run_path(str(path))["Module"], mod))
    return False
