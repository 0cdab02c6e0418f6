"""A case: a program, and how TVM is to run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from relayfuzz.program.backend import Backend, default_backend
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array

TARGETS = ("llvm", "cuda", "opencl")


@dataclass(frozen=True)
class ScheduleStep:
    """One schedule primitive, which is tried on every kernel and left out where it is illegal."""

    primitive: str
    block: int = -1
    """The index of its block among those of the kernel."""
    loop: int = -1
    """The index of its loop among those around that block."""
    factor: int = 2


@dataclass(frozen=True)
class Run:
    """The settings with which TVM compiles and runs a program."""

    backend: Backend = field(default_factory=default_backend)
    targets: tuple[str, ...] = ("llvm",)
    executors: tuple[str, ...] = ()
    """The executors to run on. If none are given, the backend's defaults are used."""
    opt_level: int = 3
    passes: tuple[str, ...] = ()
    """Optional passes, applied to the module before any executor sees it."""
    disabled_passes: tuple[str, ...] = ()
    config: Mapping[str, bool] = field(default_factory=dict)
    host_cpu: bool = False
    """Compile for this machine's CPU, and not for the oldest of its architecture."""
    pipeline: str = ""
    """The pipeline of the executors that fuse, where it is not the backend's usual one."""
    schedule: tuple[ScheduleStep, ...] = ()
    """The steps that those executors apply to each fused kernel."""
    conversion: str = ""
    """The way in which the frontend's program is converted, where it is not the usual one."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "executors", self.executors or self.backend.executors)


@dataclass(frozen=True)
class ModelFile:
    """A user's own model on disk, and the Python that makes a module of it."""

    path: Path
    name: str
    """The file's name in a finding's folder."""
    imports: tuple[str, ...]
    lines: tuple[str, ...]
    """The lines that define `mod` from `path`. Its parameters have the names of the inputs."""
    elements: int = 0
    """An estimate of the elements that it stores and computes, where its program hides them."""
    is_public: bool = False
    """Whether it holds no weights and no path of the user's, so that a finding may attach it."""
    is_static: bool = True
    """False if TVM is not told some extent of its inputs, which its program may hide."""
    inputs: tuple[str, ...] | None = None
    """The names of its inputs in order, where its program may have further ones."""
    arguments: str = "**inputs"
    """The source of the arguments with which a script calls it, given a dict named `inputs`."""

    def inputs_of(self, program: Program) -> dict[str, Array]:
        """Return those of the program's inputs that the module is called with."""
        names = program.inputs if self.inputs is None else self.inputs
        return {name: program.inputs[name] for name in names}


@dataclass(frozen=True, eq=False)
class Case:
    """A program with its run settings and any further sets of inputs."""

    program: Program
    run: Run = field(default_factory=Run)
    more_inputs: tuple[Mapping[str, Array], ...] = ()
    """Further sets of inputs. Running a program again costs little next to compiling it.

    Their extents may differ from those of the first set, on the axes that are marked dynamic.
    """
    file: ModelFile | None = None
    """The model that the program was read from, if TVM is to be given that in its place."""
    repeats: int = 1
    """How many more times each set of inputs is run."""

    @cached_property
    def variants(self) -> list[Program]:
        """One copy of the program for each set of inputs, starting with its own."""
        return [self.program, *map(self.program.with_data, self.more_inputs)]

    @property
    def converter(self) -> str | None:
        """The name of the TVM function that converts the program, if it needs converting."""
        return self.program.frontend.converter(self.run)

    def with_program(self, program: Program) -> "Case":
        """Return a case with this program, the same run settings, and nothing else."""
        return Case(program, self.run)

    def with_run(self, **changes: Any) -> "Case":
        return replace(self, run=replace(self.run, **changes))

    def on_backend(self, backend: Backend) -> "Case":
        """Return the case on this backend's executors, without the other backend's settings."""
        if backend is self.run.backend:
            return self
        return replace(self, run=Run(backend, self.run.targets, host_cpu=self.run.host_cpu))
