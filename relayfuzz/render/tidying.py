"""Edits that make Python source read as if a person wrote it, and keep what it does."""

import ast
import re
from collections.abc import Iterable, Iterator

WIDTH = 100
TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*|[][(){},]""")
"""A string, a comment, a bracket or a comma."""


def names_read(source: str) -> set[str]:
    """Return the variables whose values the source uses."""
    names = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def needed_imports(imports: Iterable[str], source: str) -> list[str]:
    """Return, once each, the imports that the source needs. Each must import one name."""
    read, lines = names_read(source), dict.fromkeys(imports)
    future = [line for line in lines if line.startswith("from __future__")]
    return future + [line for line in lines if line.split()[-1].split(".")[0] in read]


def ending_at(lines: list[str], number: int) -> list[str]:
    """Return the lines as far as the statement on this line, without the variables left unused.

    Lines count from 1. A `with` block stays whole, as it may not be able to end early.
    """
    statements = [s for s in ast.parse("\n".join(lines)).body if s.lineno <= number]
    *earlier, last = statements
    lines = lines[: last.end_lineno]
    if isinstance(last, ast.Assign) and not isinstance(last.targets[0], ast.Subscript):
        lines[last.lineno - 1] = lines[last.lineno - 1].partition(" = ")[2]
    for statement in reversed(earlier):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], lineno=start, end_lineno=end):
                if name not in names_read("\n".join(lines[end:])):
                    del lines[start - 1 : end]
    return lines


def wrapped(line: str) -> Iterator[str]:
    """Yield the line in parts of at most `WIDTH` columns, as far as its commas allow."""
    margin = len(line) - len(line.lstrip()) + 8
    commas = list(commas_in(line))
    start = indent = 0
    shifts = {0: 0}  # How far the part that starts at each offset has moved.
    while indent + len(line) - start > WIDTH:
        later = [comma for comma in commas if comma[0] > start]
        fitting = [comma for comma in later if indent + comma[0] - start <= WIDTH] or later[:1]
        if not fitting:
            break
        end, brackets = min(reversed(fitting), key=lambda comma: len(comma[1]))
        yield " " * indent + line[start:end]
        column = brackets[-1] + shifts[max(offset for offset in shifts if offset < brackets[-1])]
        start, indent = end + 1, column if column <= WIDTH / 2 else margin
        shifts[start] = indent - start
    yield " " * indent + line[start:]


def commas_in(line: str) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield the offset after each comma where the line may break, and after its open brackets."""
    brackets: tuple[int, ...] = ()
    for token in TOKEN.finditer(line):
        if token[0] in ("(", "[", "{"):
            brackets += (token.end(),)
        elif token[0] in (")", "]", "}"):
            brackets = brackets[:-1]
        elif token[0] == "," and brackets and line.startswith(" ", token.end()):
            yield token.end(), brackets


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
