"""What the generator aims at, and what it avoids."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relayfuzz.program.backend import Backend, default_backend
from relayfuzz.program.frontend import DEFAULT_SOURCE, Frontend, frontend_named
from relayfuzz.program.pattern import Pattern
from relayfuzz.program.tensors import DTYPES, Dtypes


@dataclass(frozen=True)
class GeneratorConfig:
    source: str = DEFAULT_SOURCE
    ops: tuple[str, ...] = ()
    """Operators that make up half of each program. If it is empty, none is favoured."""
    dtypes: Dtypes = DTYPES
    targets: tuple[str, ...] = ("llvm",)
    backend: Backend = field(default_factory=default_backend)
    max_nodes: int = 40
    leaves_domain: bool = True
    """Whether a few programs leave an operator's defined domain on purpose."""
    passes: tuple[str, ...] = ()
    """Passes to apply to every program, and to build the motifs of."""
    left_out: frozenset[str] = frozenset()
    """The operators and passes that the build lacks."""
    avoided: Mapping[Pattern, float] = field(default_factory=dict, hash=False)
    """Patterns that are known to fail, each with the chance that a program avoids it."""

    @property
    def frontend(self) -> Frontend:
        return frontend_named(self.source)

    def allows(self, dtype: str) -> bool:
        """Return whether the dtype was asked for, and the frontend has it."""
        return dtype in self.dtypes and dtype in self.frontend.dtypes
