"""A worker as the rest of relayfuzz sees it: jobs go in, and outcomes come out."""

import os
import re
import signal
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from relayfuzz.errors import CannotRun
from relayfuzz.execute.machine import require_sound_machine
from relayfuzz.execute.process import SENT_FROM_OUTSIDE, Lost, ServerLost, WorkerProcess
from relayfuzz.program.backend import Backend, current_backend, default_backend
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import Frontend
from relayfuzz.worker.gpu import Support, cuda_errors, devices
from relayfuzz.worker.protocol import Build, Job, Outcome, Requests, last_line
from relayfuzz.worker.server import OWN_FAULT

T = TypeVar("T")

GIB = 2**30
JOBS_A_CHILD = 300
"""A child is replaced after this many jobs."""
GROWTH_A_CHILD = GIB // 4
"""A child is replaced once its memory has grown by this many bytes."""
REQUEST_SECONDS = 600.0
DAMAGED_HEAP = r"^(?:(?:free|malloc|realloc|munmap_chunk)\(\): |double free|corrupted )"
"""What glibc prints before it aborts a process that wrote outside an allocation."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 20.0
    """The timeout for a small program on one engine. Larger programs get more."""
    memory: int = 4 * GIB


@dataclass(frozen=True)
class Toolchain:
    """All that it takes to start a worker, here or on another machine."""

    python: Path | None = None
    """The worker's interpreter. None means relayfuzz's own, with the TVM set up for the backend."""
    limits: Limits = Limits()
    backend: Backend = field(default_factory=default_backend)
    fast_path: bool = True
    baseline: Path | None = None
    """The interpreter of a second build, on which each failure is settled."""


def on_one_backend(toolchain: Toolchain, case: Case) -> tuple[Toolchain, Case]:
    """Return both on the same backend: the one that the user asked for, or else the case's own."""
    backend = case.run.backend if toolchain.backend is default_backend() else toolchain.backend
    return replace(toolchain, backend=backend), case.on_backend(backend)


class OwnFault(Exception):
    """An error in relayfuzz itself, which must not be reported as a bug in TVM."""


class Remote:
    """A proxy that turns `proxy.name(*args)` into `call("name", *args)`."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self.__call = call

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self.__call, name)


class Worker:
    """Runs jobs in a separate TVM process, and replaces that process when it dies or grows."""

    def __init__(
        self, toolchain: Toolchain, libraries: Collection[str] = (), slot: int = 0
    ) -> None:
        """Start a server that imports `libraries` before TVM. `slot` picks among several GPUs."""
        self.toolchain = toolchain
        self.slot = slot
        self.process = WorkerProcess(toolchain.python, toolchain.backend, libraries)
        self.requests = cast(Requests, Remote(self.ask))
        self.risky_requests = cast(Requests, Remote(self.call))
        """The same requests, for those that may kill the child. They then raise `Lost`."""
        self.uses_fast_path = toolchain.fast_path and toolchain.backend.has_fast_path
        self.supports = {"llvm": Support("runs", target="llvm")}
        self.defines: dict[str, bool] = {}
        """Whether the build has something at each path under `tvm` that has been looked up."""
        self.may_be_damaged = False
        """Whether a job has failed in the present child, and so may have damaged its memory."""
        self.memory_at_first = 0
        self.earlier_cpu = 0.0
        """CPU seconds of processes that have ended: earlier servers, and reproducer scripts."""
        self.companions: dict[Toolchain, Worker] = {}
        """Workers on other builds. Each starts when first asked for, and ends with this one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.close()
        for companion in self.companions.values():
            companion.__exit__()

    def upstream(self, libraries: Collection[str] = ()) -> "Worker":
        """Return a worker on current TVM."""
        return self.companion(None, current_backend(), libraries)

    @property
    def baseline(self) -> "Worker":
        """A worker on the toolchain's baseline."""
        toolchain = self.toolchain
        return self.companion(toolchain.baseline, toolchain.backend, self.process.libraries)

    @property
    def baseline_id(self) -> str:
        """The id of the baseline's build, or "" if there is no baseline.

        Raises `CannotRun` if two interpreters are one build only as they inherit one TVM.
        """
        if not self.toolchain.baseline:
            return ""
        is_other = self.baseline.process.python != self.process.python
        if self.baseline.build.id == self.build.id and is_other:
            for folder in filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)):
                if Path(folder, "tvm", "__init__.py").exists():
                    raise CannotRun(
                        f"PYTHONPATH gives the TVM in {folder} to the baseline too; unset it, "
                        "and let each interpreter find its own"
                    )
        return self.baseline.build.id

    def companion(
        self, python: Path | None, backend: Backend, libraries: Collection[str]
    ) -> "Worker":
        toolchain = replace(self.toolchain, python=python, backend=backend, baseline=None)
        if toolchain not in self.companions:
            self.companions[toolchain] = Worker(toolchain, libraries, self.slot)
        return self.companions[toolchain]

    @cached_property
    def build(self) -> Build:
        return self.requests.describe()

    def support(self, target: str) -> Support:
        """Return whether the target runs here, only compiles, or is unavailable."""
        if target not in self.supports:
            self.refresh()  # The probe forks, which no process may do once it has touched CUDA.
            self.supports[target] = self.requests.try_target(target)
            if target == "cuda" and (count := self.supports[target].devices):
                self.process.gpu_settings = devices.worker_environment(self.slot, count, os.environ)
                self.refresh()
        return self.supports[target]

    def has_targets(self, targets: Iterable[str]) -> bool:
        """Return whether each of these targets runs here, or at least compiles."""
        return all(self.support(target).state != "unavailable" for target in targets)

    def require(self, target: str) -> Support:
        """Return the target's support. Raises `CannotRun` if the target is unavailable."""
        if (support := self.support(target)).state == "unavailable":
            fix = f" To fix it, run: {support.fix}" if support.fix else ""
            raise CannotRun(f"the {target} target cannot run here. {support.reason}.{fix}")
        return support

    def lacking(self, frontend: Frontend, ops: Iterable[str], passes: Iterable[str]) -> list[str]:
        """Return those of these operators and passes that the build does not have."""
        paths = self.toolchain.backend.python_names(
            map(frontend.operators.__getitem__, ops), passes
        )
        if unknown := [path for path in paths.values() if path not in self.defines]:
            undefined = self.requests.undefined(unknown)
            self.defines |= {path: path not in undefined for path in unknown}
        return [name for name, path in paths.items() if not self.defines[path]]

    # Jobs

    def run(self, jobs: Sequence[Job]) -> list[Outcome]:
        """Return each job's outcome. Raises `CannotRun` or `OSError` for a fault of the machine."""
        jobs = [replace(job, fast_path=job.fast_path and self.uses_fast_path) for job in jobs]
        outcomes: list[Outcome] = []
        while len(outcomes) < len(jobs):
            try:
                self.retry_once(lambda: self.run_batch(jobs[len(outcomes) :], outcomes))
            except Lost as lost:
                outcomes.append(self.outcome_of(lost, jobs[len(outcomes)]))
        for job, outcome in zip(jobs, outcomes, strict=True):
            if outcome.kind in ("raised", "died"):
                require_sound_machine(job, outcome)
        return outcomes

    def run_batch(self, jobs: Sequence[Job], outcomes: list[Outcome]) -> None:
        """Append each job's outcome, and stop early if the child is unfit for more. Raises `Lost`.

        The jobs share one copy of the weights and one conversion, for as long as the child lasts.
        """
        limits = self.toolchain.limits
        self.process.send("run", jobs)
        for job in jobs:
            outcomes.append(self.process.receive(limits.seconds * job.time_factor, limits.memory))
            is_large = self.process.memory() > limits.memory / 2
            if cuda_errors.is_sticky(outcomes[-1].error) or is_large:
                return self.refresh()
        self.memory_at_first = self.memory_at_first or self.process.memory()
        grown = self.process.memory() - self.memory_at_first > GROWTH_A_CHILD
        return self.refresh() if grown or self.process.answers >= JOBS_A_CHILD else None

    def outcome_of(self, lost: Lost, job: Job) -> Outcome:
        """Return the outcome of a job that the child never answered."""
        log, self.memory_at_first = self.process.recent_log(), 0
        if lost.why != "died":
            return Outcome(lost.why, log=log)
        if job.fast_path:  # It builds kernels ahead, so the fatal one may be one that never runs.
            (unpatched,) = self.run([replace(job, fast_path=False)])
            # Damage to the heap is real even so: whether it is noticed depends on the layout.
            if unpatched.kind != "ran" or not re.search(DAMAGED_HEAP, log, re.MULTILINE):
                return unpatched
        name = signal.Signals(-lost.status).name if lost.status < 0 else f"exit({lost.status})"
        return Outcome("died", error=name, log=log)

    # Other requests

    def ask(self, request: str, *args: Any) -> Any:
        """Make a request that has no reason to fail. Raises `CannotRun`."""
        self.refresh_if_damaged()
        try:
            return self.call(request, *args, retry_death=True)
        except Lost as lost:
            cause = last_line(self.process.recent_log()) or lost.why
            raise CannotRun(f"the worker failed at `{request}`: {cause}") from None

    def call(self, request: str, *args: Any, retry_death: bool = False) -> Any:
        """Make a request that may kill the child or never end. Raises `Lost` or `CannotRun`."""

        def exchange() -> Any:
            self.process.send(request, *args)
            return self.process.receive(REQUEST_SECONDS, self.toolchain.limits.memory)

        return self.retry_once(exchange, retry_death=retry_death)

    def retry_once(self, exchange: Callable[[], T], *, retry_death: bool = False) -> T:
        """Return `exchange()`, retried in a new child if something other than TVM ended the first.

        With `retry_death`, any death is retried.
        """
        for is_last in (False, True):
            try:
                return exchange()
            except ServerLost:
                if is_last or not self.process.has_started:
                    raise
                self.restart()
            except Lost as lost:
                if lost.status == OWN_FAULT:
                    raise OwnFault(self.process.recent_log()) from None
                if is_last and lost.is_from_outside:
                    sent = signal.Signals(-lost.status)
                    cause = SENT_FROM_OUTSIDE[sent]
                    raise CannotRun(f"the worker was ended twice by {sent.name}: {cause}") from None
                if is_last or lost.why != "died" or not (retry_death or lost.is_from_outside):
                    raise
        raise AssertionError("the last attempt returns or raises")

    # Processes

    def preload(self, libraries: Collection[str]) -> None:
        """Have these libraries imported. They must come before TVM, so that takes a new server."""
        if not self.process.libraries.issuperset(libraries):
            self.restart(libraries)

    def restart(self, more_libraries: Collection[str] = ()) -> None:
        self.earlier_cpu += self.process.cpu_seconds()
        self.process.close()
        libraries, earlier = self.process.libraries.union(more_libraries), self.process
        self.process = WorkerProcess(self.toolchain.python, self.toolchain.backend, libraries)
        self.process.gpu_settings = earlier.gpu_settings
        self.memory_at_first = 0
        self.__dict__.pop("build", None)

    def refresh(self) -> None:
        """Have the next job run in a process that no earlier job can have damaged."""
        with suppress(ServerLost):  # The next call starts another.
            self.process.retire()
        self.may_be_damaged, self.memory_at_first = False, 0

    def refresh_if_damaged(self) -> None:
        if self.may_be_damaged:
            self.refresh()

    def cpu_seconds(self) -> float:
        beside = sum(companion.cpu_seconds() for companion in self.companions.values())
        return self.earlier_cpu + self.process.cpu_seconds() + beside
