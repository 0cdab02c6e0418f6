"""Looks things up in the source files that TVM came with."""

from __future__ import annotations

import functools
import linecache
import re
from pathlib import Path

from relayfuzz.worker.protocol import SourceMatch
from relayfuzz.worker.steps import TVM_FOLDER

DEFINITION = r"^(?!namespace|using|class|struct|TVM_|RELAY_)(?:[A-Za-z_][^;(){}=\n]* )?([\w:]+)\("
"""A pattern for the start of a C++ function that is not indented. Its group is the name."""
METHOD = r"^  (?!(?:return|else|new|throw|case)\b)[A-Za-z_][^;(){}=\n]* [*&]?(\w+)\([^;{}]*\{$"
"""The same for a method that is defined within its class."""


def repository() -> Path:
    """Return the folder that holds `src`: the package of a wheel, or the top of a checkout."""
    return TVM_FOLDER if (TVM_FOLDER / "src").is_dir() else TVM_FOLDER.parent.parent


def function_at(file: str, line: int) -> str | None:
    """Return the name of the outermost function that holds this line, if there is one."""
    if file.endswith(".py"):
        return next(iter(functions_by_line(file)[line - 1 : line]), None)
    if not (path := repository() / file).is_file():
        return None
    text = "\n".join(path.read_text(errors="replace").splitlines()[:line])
    names = re.findall(f"{DEFINITION}|{METHOD}", text, re.M)
    return "".join(names[-1]) if names else None


@functools.cache
def functions_by_line(file: str) -> list[str | None]:
    """Return the outermost function at each line of a Python file.

    It goes by indentation, as to parse every file of a trace takes longer than the job does. In an
    ONNX converter, where each operator has methods of the same names, a name starts with its class.
    """
    names: list[str | None] = []
    name, depth, owner = None, 0, ""
    for line in read_python(file).split("\n"):
        start = re.match(r"( *)(?:def (\w+)|class (\w+)|[\w@])", line)
        if start and not start[1]:
            owner = f"{start[3]}." if start[3] and "/onnx" in file else ""
        if start and (not name or len(start[1]) <= depth):
            name, depth = start[2] and owner + start[2], len(start[1])
        names.append(name)
    return names


def read_python(file: str) -> str:
    return "".join(linecache.getlines(str(TVM_FOLDER / file)))


def search(pattern: str, folder: str) -> SourceMatch | None:
    """Return the first match of a regular expression in the C++ files whose paths have `folder`."""
    for file, text in native_sources().items():
        if folder in file and (match := re.search(pattern, text, re.M)):
            return SourceMatch(file, text.count("\n", 0, match.start()) + 1, match[0])
    return None


@functools.cache
def native_sources() -> dict[str, str]:
    """Return the text of each C++ file of the compiler, by its path."""
    top = repository()
    paths = (path for folder in ("src", "include") for path in sorted((top / folder).rglob("*")))
    return {
        str(path.relative_to(top)): path.read_text(errors="replace")
        for path in paths
        if path.suffix in (".cc", ".h") and "contrib" not in path.parts
    }
