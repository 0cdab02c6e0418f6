"""import-linter keeps backends and frontends from being imported, and this from being named."""

import ast
from pathlib import Path

import relayfuzz
from relayfuzz.program.backend import BACKENDS, all_backends
from relayfuzz.program.frontend import FRONTENDS

PACKAGE = Path(relayfuzz.__file__).parent
NAMES = {*BACKENDS, *FRONTENDS}.union(*({b.name, *b.all_executors} for b in all_backends()))
NAMES -= {"compiled"}  # It is an engine's status too.
EXEMPT = ("backends", "frontends", "worker", "check")
"""The worker has a folder for each backend. `check` reads its own formats, and on Relay alone."""


def test_nothing_outside_their_folders_asks_which_backend_or_frontend_it_has():
    asking = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in EXEMPT
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Compare | ast.Match)
        and any(isinstance(part, ast.Constant) and part.value in NAMES for part in ast.walk(node))
    ]
    assert asking == []
