"""Tells which backend the TVM of another interpreter has, without importing that TVM."""

import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

from relayfuzz.program.backend import Backend, all_backends

FIND_TVM = "import importlib.util as u, sys; del sys.path[0]; print(u.find_spec('tvm').origin)"


@cache
def backend_under(python: Path) -> Backend | None:
    """Return the first backend whose package the interpreter's TVM has, if it finds a TVM.

    Where it does not, starting a worker under it will say why.
    """
    with suppress(OSError, subprocess.SubprocessError):
        found = subprocess.run(
            [python, "-c", FIND_TVM],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
            timeout=120,
        )
        folder = Path(found.stdout.strip().rpartition("\n")[2]).parent
        backends = (b for b in all_backends() if (folder / b.name.lower() / "__init__.py").exists())
        return next(backends, None)
    return None
