"""What the generator aims at, and what it steers away from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relayfuzz.program.dialect import RELAY, Dialect
from relayfuzz.program.graph import Source
from relayfuzz.program.pattern import Pattern
from relayfuzz.program.tensors import DTYPES, Dtypes


@dataclass(frozen=True)
class Focus:
    source: Source = "relay"
    ops: tuple[str, ...] = ()
    """Operators that make up half of each program, or none to favour."""
    dtypes: Dtypes = DTYPES
    targets: tuple[str, ...] = ("llvm",)
    dialect: Dialect = RELAY
    max_nodes: int = 40
    strays: bool = True
    """Whether a few programs leave an operator's defined domain on purpose."""
    shunned: Mapping[Pattern, float] = field(default_factory=dict)
    """Patterns that are known to fail, each with the chance that a program does without it."""
