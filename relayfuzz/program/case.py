"""A case: a program, and how TVM is to run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from relayfuzz.program.backend import Backend, default_backend
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array

TARGETS = ("llvm", "cuda", "opencl")


@dataclass(frozen=True)
class Run:
    backend: Backend = field(default_factory=default_backend)
    targets: tuple[str, ...] = ("llvm",)
    executors: tuple[str, ...] = ()
    """The backend's default ones, if none are given."""
    opt_level: int = 3
    passes: tuple[str, ...] = ()
    """Optional passes, applied to the module before any executor sees it."""
    disabled_passes: tuple[str, ...] = ()
    config: Mapping[str, bool] = field(default_factory=dict)
    host_cpu: bool = False
    """Compile for this machine's CPU, and not for the oldest of its architecture."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "executors", self.executors or self.backend.executors)


@dataclass(frozen=True, eq=False)
class Case:
    program: Program
    run: Run = field(default_factory=Run)
    more_inputs: tuple[Mapping[str, Array], ...] = ()
    """Further sets of inputs: next to compiling a program, running it again is free.

    Their extents may differ from those of the first set, on the axes that are marked dynamic.
    """

    @cached_property
    def variants(self) -> list[Program]:
        """The program with each set of inputs in turn."""
        return [self.program, *map(self.program.with_data, self.more_inputs)]

    @property
    def converter(self) -> str | None:
        """The function of TVM's that converts its program, if one does."""
        return self.program.frontend.converter(self.run.backend)

    def with_program(self, program: Program) -> "Case":
        return Case(program, self.run)

    def with_run(self, **changes: Any) -> "Case":
        return replace(self, run=replace(self.run, **changes))

    def on_backend(self, backend: Backend) -> "Case":
        """Return it on this backend's executors, without the settings that are another's."""
        if backend is self.run.backend:
            return self
        return replace(self, run=Run(backend, self.run.targets, host_cpu=self.run.host_cpu))
