"""Learns the pattern of a cause from a case before and after shrinking, and spots it again."""

from collections.abc import Iterable, Iterator

from relayfuzz.program.graph import Program
from relayfuzz.program.pattern import Pattern
from relayfuzz.reference.types import types_of
from relayfuzz.triage.cause import relevant_attrs

MAX_DEPTH = 4


def pattern_of(original: Program, shrunk: Program) -> Pattern | None:
    """Return the pattern of the nodes that survived shrinking, as they were before it."""
    before, after = types_of(original), types_of(shrunk)

    def pattern(name: str, depth: int) -> Pattern:
        was, now = original.nodes[name], shrunk.nodes[name]
        left = [after[arg] for arg in now.args]
        pairs = list(zip((before[arg] for arg in was.args), left, strict=False))
        # What fails in float32, the plainest dtype, is taken to fail in any.
        any_dtype = all(x.dtype == "float32" for x in left)
        feeders = [arg for arg in dict.fromkeys(now.args) if arg in shrunk.nodes and depth]
        return Pattern(
            was.op,
            tuple(None if any_dtype else old.dtype for old, _ in pairs),
            tuple(old.ndim if old.ndim == new.ndim else None for old, new in pairs),
            tuple(relevant_attrs(shrunk, name, now)),
            tuple(pattern(arg, depth - 1) for arg in feeders),
        )

    return pattern(list(shrunk.nodes)[-1], MAX_DEPTH) if shrunk.nodes else None


def occurrences(
    program: Program, patterns: Iterable[Pattern]
) -> Iterator[tuple[Pattern, set[str]]]:
    """Yield each match of a pattern in the program, with the nodes that it covers."""
    values, ops = types_of(program), set(program.ops)
    types = {name: (x.dtype, x.ndim) for name, x in values.items()}
    for pattern in (pattern for pattern in patterns if pattern.op in ops):
        for name in program.nodes:
            if covered := pattern.match(name, program.nodes, types.__getitem__):
                yield pattern, covered
