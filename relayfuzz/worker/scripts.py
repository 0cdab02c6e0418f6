"""Runs a repro.py in a child that has done nothing else, which spares it importing TVM."""

from __future__ import annotations

import os
import runpy
import traceback
from pathlib import Path


def complaint_of(script: str) -> str:
    """Its traceback, or nothing if it passes."""
    os.chdir(Path(script).parent)
    try:
        runpy.run_path(script, run_name="__main__")
    except Exception:
        return traceback.format_exc()
    return ""
