"""Plants faults in real TVM, behind an interpreter that `--tvm-python` takes."""

import json
import shlex
import sys
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    op: str
    effect: str
    """A key of `KERNEL_EFFECTS`, `COMPILER_EFFECTS` or `CALL_EFFECTS` in sitecustomize.py."""
    dtype: str | None = None
    """It strikes only where the result has this dtype."""
    attr: str | None = None
    """It strikes only where this attribute is set."""
    after: str | None = None
    """It is a rewrite, which strikes only where this operator feeds `op`."""


def interpreter(folder: Path, *faults: Fault) -> Path:
    """A Python whose TVM has these faults, for workers and repro.py alike."""
    script = folder / "python"
    settings = {
        "PLANTED_FAULTS": json.dumps([asdict(fault) for fault in faults]),
        "PLANTED_TURNS": str(folder / "turns"),
        "PYTHONPATH": str(Path(__file__).parent),
    }
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in settings.items())
    script.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(sys.executable)} "$@"\n')
    script.chmod(0o755)
    return script
