"""The interface of a backend (Relay or Relax), and the list of backends."""

from __future__ import annotations

import importlib
import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relayfuzz.execute.engine import Engine
    from relayfuzz.generate.config import GeneratorConfig
    from relayfuzz.operators.record import Operator
    from relayfuzz.program.case import Case, Run
    from relayfuzz.program.graph import Node, Program
    from relayfuzz.program.types import TensorType
    from relayfuzz.render.repro import Runner
    from relayfuzz.render.script import Script

BACKENDS = {
    "relay": "relayfuzz.backends.relay",
    "upstream": "relayfuzz.backends.relax",
}
"""The package that defines `BACKEND`, for each value of `--tvm`. The first is the default."""


class Inexpressible(Exception):
    """The backend has no operator, or no form of it, with this meaning."""


@dataclass(frozen=True)
class Workaround:
    """Settings that avoid a crash which would hide other bugs. The crash is still reported."""

    error: str
    """A pattern for the crash's message."""
    disabled_passes: tuple[str, ...]
    config: dict[str, bool] = field(default_factory=dict)


class Backend(ABC):
    """One IR of TVM: how a module is written in it, how that module runs, and how it fails.

    The YAML files in a backend's package list the errors by which TVM declines a program.
    """

    name: str
    versions: str
    """The releases of TVM that the backend supports, in words."""
    is_current = False
    """Whether apache/tvm takes reports on it. Other backends' findings are rechecked on it."""
    worker_module: str
    """The module that defines the backend's `REQUESTS` in the worker."""
    native_source: str
    """The frontend whose operators have the backend's own names and attributes."""
    source_shares: Mapping[str, int] = MappingProxyType({})
    """The weight of each frontend in a campaign, where that is not 1."""
    screened_programs: Mapping[str, int] = MappingProxyType({})
    """By frontend, how many programs run on one executor alone, for each that runs on all."""

    executors: tuple[str, ...]
    """The executors that a case runs on by default. No two backends share a name for one."""
    exporting_executors: tuple[str, ...] = ()
    """Further executors, which write a library to disk and so need a linker."""
    unfused_executor: str
    """An executor that compiles each operator separately at opt level 0."""
    interpreter: str | None = None
    """An executor that compiles each operator separately at any opt level, if there is one."""

    optional_passes: tuple[str, ...] = ()
    """The passes that a case may ask for. A name may end in `/` and a choice of arguments."""
    default_rewrites: tuple[str, ...] = ()
    """The passes that a campaign can aim at though no case asks for them, as they always run."""
    pipelines: tuple[str, ...] = ()
    schedule_primitives: tuple[str, ...] = ()
    config_keys: tuple[str, ...] = ()
    required_passes: tuple[str, ...]
    """Name prefixes of the passes without which nothing compiles."""

    skipped_frames: tuple[str, ...]
    """Path prefixes of the Python files that every compilation passes through."""
    shared_computes: tuple[str, ...] = ()
    """Path prefixes of the Python under `compute_folders` that many unrelated operators run."""
    compiling_frames: tuple[str, ...] = ("ir/transform.py:",)
    """Stack frames that show that the compiler was running.

    It may run inside a converter, to learn a constant's value, or inside a call of an interpreter.
    """
    converter_folder: str
    """The folder of TVM's package that holds the converters from other frameworks."""
    constructor_folders: tuple[str, ...]
    """Path prefixes of the Python that builds a call of an operator."""
    compute_folders: tuple[str, ...]
    """Path prefixes of the Python that says what an operator computes."""
    operator_hooks: Mapping[str, str] = MappingProxyType({})
    """By a pass's name or a symptom's detail, the attribute of an operator that it depends on.

    The attribute is given as a pattern for its registration in C++, up to the function's name.
    """
    workarounds: tuple[Workaround, ...] = ()
    """The workarounds for known crashes, tried in order, each on top of those before it."""
    masking_errors: tuple[str, ...] = ()
    """Signatures of crashes that follow from another one, which is reported in their place."""

    has_fast_path = False
    """Whether the worker can patch this TVM to skip needless work."""
    has_tvmscript = False
    """Whether the worker can print a native module as TVMScript, for repro.py to hold."""
    has_unnamed_extents = False
    """Whether the backend accepts a dynamic axis that has no name."""
    language_share: float
    """The share of random programs that get constructs, such as branches and functions."""
    dynamic_share: float
    """The share of random programs that get dynamic shapes."""

    @property
    def all_executors(self) -> tuple[str, ...]:
        return self.executors + self.exporting_executors

    @property
    def layerwise_executor(self) -> str:
        """The executor that compiles each operator separately at the usual opt level."""
        return self.interpreter or self.unfused_executor

    @property
    def pass_names(self) -> list[str]:
        """The names that `--passes` takes."""
        return sorted({*map(pass_name, self.optional_passes), *self.default_rewrites})

    def python_names(self, ops: Iterable[Operator], passes: Iterable[str]) -> dict[str, str]:
        """Return the path under `tvm` of each of these that some supported release may lack."""
        return {}

    # Writing

    def pass_sources(self) -> dict[str, str]:
        """Return the Python that makes each optional pass, if `check` takes them from scripts."""
        return {}

    @abstractmethod
    def takes(self, op: Operator) -> bool:
        """Return whether the backend has this native operator, in any form."""

    def require_form(  # noqa: B027
        self, op: Operator, node: Node, args: Sequence[TensorType], result: TensorType
    ) -> None:
        """Raise `Inexpressible` if the backend lacks this form of a native operator."""

    @abstractmethod
    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        """Add lines that define `mod` for a native program. Raises `Inexpressible`."""

    @abstractmethod
    def write_passes(self, script: Script, case: Case) -> None:
        """Add lines that apply the case's optional passes to `mod`."""

    @abstractmethod
    def runner(
        self, script: Script, run: Run, executor: str, target: str, *, compile_only: bool
    ) -> Runner:
        """Return the part of repro.py that compiles the script's module and calls it."""

    def build_source(self, run: Run, executor: str, target: str) -> str:
        """Return the source with which the worker compiles `mod`, unless it has its own."""
        return ""

    def preamble(self) -> list[str]:
        """Return the lines that every repro.py starts with. They may use `os`."""
        return []

    def script_engines(self, engines: Iterable[Engine]) -> list[Engine]:
        """Return the engines in the order that repro.py prefers, the most ordinary first."""
        order = (self.unfused_executor, *self.all_executors)
        return sorted(
            engines,
            key=lambda e: (
                e.target != "llvm",
                e.executor == self.interpreter,
                order.index(e.executor),
            ),
        )

    # Running

    def environment(self) -> Mapping[str, str]:
        """Return the environment variables with which Python finds this TVM. Raises `CannotRun`."""
        return os.environ

    @abstractmethod
    def draw_run(
        self, rng: Random, program: Program, config: GeneratorConfig, invited: Sequence[str]
    ) -> Run:
        """Draw the settings of a random program, whose motifs were built for `invited` passes."""

    def precision(self, run: Run) -> str | None:
        """Return the float dtype that these settings let TVM narrow a program to, if any."""
        return None

    def serves(self, executor: str, target: str) -> bool:
        """Return whether the executor is meant for this target."""
        return True

    def skip_reasons(self, case: Case, engine: Engine) -> Iterator[str]:
        """Yield each reason why, by design, the engine does not take the case."""
        return iter(())

    def context(self, run: Run) -> dict[str, Any]:
        """Return the arguments of the PassContext."""
        optional = {"disabled_pass": list(run.disabled_passes), "config": dict(run.config)}
        return {"opt_level": run.opt_level} | {key: x for key, x in optional.items() if x}

    @abstractmethod
    def host_target(self, cpu: str) -> str:
        """Return the target that compiles for this model of CPU."""

    # Triage

    def facts(self, run: Run) -> set[str]:
        """Return the conditions of expected errors that hold for these settings."""
        return set()

    def pass_file(self, name: str) -> str | None:
        """Return the file that defines a pass, for a build that came without its C++."""
        return None

    def without_pass(self, case: Case, name: str) -> Case:
        """Return the case with one of the default passes turned off."""
        return case.with_run(disabled_passes=(*case.run.disabled_passes, name))

    def name_executors(self, failing: Collection[str]) -> str:
        """Return a title's name for these failing executors."""
        return ", ".join(failing)

    # Setting up

    def is_set_up(self) -> bool:
        """Return whether relayfuzz's own Python can run this backend."""
        return True

    def set_up(self, version: str | None = None) -> str:
        """Install a release of the backend, and say where. Raises `CannotRun` or `BadInput`."""
        return f"{self.name} is installed with relayfuzz."

    @property
    def option(self) -> str:
        """The backend's name for `--tvm` and `setup`."""
        return next(word for word, package in BACKENDS.items() if package == self.package)

    @property
    def package(self) -> str:
        return type(self).__module__

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return backend_named, (self.option,)


def pass_name(name: str) -> str:
    """Return the name of a pass without its choice of arguments."""
    return name.partition("/")[0]


def backend_named(option: str) -> Backend:
    """Return the backend for this value of `--tvm`."""
    backend: Backend = importlib.import_module(BACKENDS[option]).BACKEND
    return backend


def all_backends() -> list[Backend]:
    return list(map(backend_named, BACKENDS))


def default_backend() -> Backend:
    return backend_named(next(iter(BACKENDS)))


def current_backend() -> Backend:
    """Return the backend that apache/tvm takes reports on."""
    return next(backend for backend in all_backends() if backend.is_current)


def backend_with(executor: str) -> Backend:
    """Return the backend that has this executor."""
    return next(backend for backend in all_backends() if executor in backend.all_executors)
